#pragma once

#include "plant/growth/plant.hpp"

/// Demand runs down from the tips and buds; hormone runs up from the seed and is split at each fork.
namespace diorama::plant {

/// Sets the demand, the size and the claims of every node. The seed's demand is that of the whole organ.
void gather_demand(Organ& organ, const Species& species, int year);

/// Sends `hormone` through the organ. Each segment respires some and may lengthen on some, and passes on the rest.
void carry_hormone(Organ& organ, const Species& species, double hormone);

/// The hormone that a child, the tip or the bud of `fork` gets for its claim.
[[nodiscard]] inline double share_of(const Internode& fork, double claim) {
    return claim > 0 ? fork.flow * claim / fork.claims : 0;
}

/// Follows the potassium that travels with this year's hormone, `ratio` to each unit. Wood takes some all along the
/// way, so the sap of the outer twigs is the richest in nitrogen; the rest falls with the leaves.
void carry_potassium(Organ& shoot, const Species& species, double ratio, Account& account);

} // namespace diorama::plant
