#pragma once

#include "base/limits.hpp"
#include "plant/growth/chance.hpp"
#include "plant/species/species.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

/// The state of a living plant, which the stages of a year hand on to one another. Metres, Z up, the seed at the
/// origin.
namespace diorama::plant {

inline constexpr Limit segment_limit{"segments in the shoots or the roots of a plant", 2'000'000};

/// Nitrogen makes the hormone of the shoots, phosphorus that of the roots; potassium goes into wood.
struct Nutrients {
    double nitrogen = 1;
    double phosphorus = 1;
    double potassium = 1;
};

/// Where one nutrient came from and went. The first two entries add up to the other five.
struct Account {
    double seed = 0;
    double absorbed = 0;
    double built = 0;
    double respired = 0;
    double stored = 0;  ///< In buds, now.
    double shed = 0;    ///< Lost with leaves, and with buds that were shed or cut.
    double leached = 0; ///< Absorbed beyond what the leaves had the carbon to use.
};

struct Ledger {
    Account nitrogen;
    Account phosphorus;
    Account potassium;
};

enum class Bud : std::uint8_t { spent, active, dormant };

/// A segment, and the growing tip and the bud at its far end.
struct Internode {
    Vec3 position{0};
    Vec3 direction{0}; ///< Unit.
    double length = 0;
    double radius = 0;
    double pipes = 1;      ///< Vessels that pass through: one for each twig above, and some of those of lost twigs.
    double lost_pipes = 0; ///< Those that led to branches lost at this node.

    double exposure = 1; ///< From 0 to 1: light for a shoot, fresh soil for a root.
    double demand = 0;   ///< Of all the tips and buds from here on.
    double claim = 0;    ///< This branch's weight in the split at its parent.
    double vigour = 1;   ///< A lifelong factor on the claim of a branch, held by its first node.
    double reach = 0;    ///< The longest way from here to a tip, hanging strands aside.
    double tip_claim = 0;
    double bud_claim = 0;
    double claims = 0;    ///< The sum of the weights in the split at this node.
    double flow = 0;      ///< The hormone that reaches the far end this year.
    double potassium = 1; ///< What is left of it in the sap, for each unit of hormone.

    std::uint32_t parent = 0;         ///< An index. The seed is its own parent.
    std::uint32_t thickest_child = 0; ///< The thickest child, or 0.
    std::uint32_t size = 1;           ///< Nodes from here on.
    std::uint32_t id = 0;             ///< Never changes and is never reused.
    std::int16_t born = 0;
    std::int16_t axis_born = 0;
    std::int16_t bud_born = 0; ///< Or woken.
    std::uint8_t order = 0;    ///< 0 on the trunk and the taproot, 1 on their branches, and so on.
    std::uint8_t hungry_years = 0;
    Bud bud = Bud::spent;
    bool has_tip = false;
    bool hangs = false;
    bool is_sprout = false; ///< The first node of a shoot from old wood.

    double bud_store = 0;
    double bud_threshold = 0;
    double extra_demand = 0; ///< Demand taken over from a branch that was cut.
    double slope = 0;        ///< The rise over run that this axis steers for.
    Vec3 bud_side{0};        ///< Unit: where on the ring of vessels the bud sits.
};

/// The shoots, or the roots. Parents come before their children, and node 0 is the seed.
struct Organ {
    bool is_root = false;
    Chance chance;
    std::vector<Internode> nodes;
    std::uint32_t next_id = 0; ///< Even for shoots and odd for roots, so that the two can grow side by side.
    Account account;           ///< Of the nutrient that makes its hormone.
};

struct Plant {
    Organ shoot;
    Organ root;
    Account potassium;
    int year = 0;
    double height = 0;
    std::size_t pruned = 0; ///< Segments cut so far.
    double sway_phase = 0;  ///< Where in its winding the trunk starts, in radians.
};

[[nodiscard]] inline const OrganTraits& traits_of(const Organ& organ, const Species& species) {
    return organ.is_root ? species.root : species.shoot;
}

/// How firmly the leader still rules the crown: 1 in youth, falling towards 0.
[[nodiscard]] inline double dominance(const Species& species, int year) {
    const double age = year / species.trunk.dominance_years;
    return 1 / (1 + age * age * age * age);
}

/// How far up the trunk is bare. A sapling keeps the branches of its upper part.
[[nodiscard]] inline double clear_height(const Species& species, double height) {
    constexpr double most_of_height = 0.42;
    return std::min(species.trunk.clear_height_m, most_of_height * height);
}

inline void wake_bud(Internode& node, int year, double demand) {
    node.bud = Bud::active;
    node.bud_born = static_cast<std::int16_t>(year);
    node.extra_demand = std::max(node.extra_demand, demand);
}

/// Tips and the wood of the last years carry leaves, or root hairs.
[[nodiscard]] inline bool is_young(const Internode& node, int year) {
    constexpr int young_years = 2;
    return node.has_tip || year - node.born <= young_years;
}

} // namespace diorama::plant
