#pragma once

#include "plant/growth/season.hpp"

/// Demand runs down from the tips and buds; hormone runs up from the seed and is split at each fork.
namespace diorama::plant {

/// A demand below this is none.
inline constexpr float least_demand = 1e-20F;

/// This year's traffic at one node.
struct Sap {
    float claim = 0; ///< The weight of this node's branch in the split at its parent.
    float tip_claim = 0;
    float bud_claim = 0;
    float claims = 0; ///< The sum of the weights in the split at this node.
    float flow = 0;   ///< The hormone that reaches the far end.
    float demand = 0;
    float reach = 0;             ///< The longest way from here to a tip, hanging strands aside.
    std::uint32_t offspring = 0; ///< Nodes beyond this one.

    /// The hormone that a child, the tip or the bud gets for its claim.
    [[nodiscard]] float share_for(float weight) const { return weight > 0 ? flow * (weight / claims) : 0; }
};

/// Sets the demand and the size of every node, and returns their claims. The seed's demand is that of the whole organ.
[[nodiscard]] std::vector<Sap> gather_demand(Organ& organ, const Season& season);

/// Sends `hormone` through the organ. Each segment respires some and may lengthen on some, and passes on the rest.
/// The potassium of the seed's node travels with it. Wood takes some all along the way, so the sap of the outer twigs
/// is the richest in nitrogen. Returns the potassium that went into wood.
double carry_hormone(Organ& organ, std::span<Sap> sap, const Species& species, double hormone);

} // namespace diorama::plant
