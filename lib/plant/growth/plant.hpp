#pragma once

#include "base/limits.hpp"
#include "geometry/box.hpp"
#include "plant/directions.hpp"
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

/// A segment, and the growing tip at its far end.
struct Internode {
    Vec3f position{0};
    Vec3f direction{0}; ///< Unit.
    float length = 0;
    float radius = 0;
    float pipes = 1;      ///< Vessels that pass through: one for each twig above, and some of those of lost twigs.
    float lost_pipes = 0; ///< Those that led to branches lost at this node.
    float exposure = 1;   ///< From 0 to 1: light for a shoot, fresh soil for a root.
    float demand = 0;     ///< Of all the tips and buds from here on.
    float vigour = 1;     ///< A lifelong factor on the claim of a branch, held by its first node.
    float potassium = 1;  ///< What is left of it in the sap, for each unit of hormone.
    float slope = 0;      ///< The rise over run that this axis steers for.

    std::uint32_t parent = 0;         ///< An index. The seed is its own parent.
    std::uint32_t thickest_child = 0; ///< 0 if there is none.
    std::uint32_t size = 1;           ///< Nodes from here on.
    std::uint32_t id = 0;             ///< Never changes and is never reused.
    std::int16_t born = 0;
    std::int16_t axis_born = 0;
    std::uint8_t order = 0; ///< 0 on the trunk and the taproot, 1 on their branches, and so on.
    std::uint8_t hungry_years = 0;
    bool has_tip = false;
    bool hangs = false;
    bool is_sprout = false; ///< The first node of a shoot from old wood.

    // The bud at the far end.
    enum class Bud : std::uint8_t { spent, active, dormant };
    Bud bud = Bud::spent;
    std::int16_t bud_born = 0; ///< Or woken.
    float bud_store = 0;
    float bud_threshold = 0;
    float extra_demand = 0; ///< Taken over from a branch that was cut.
    Vec3f bud_side{0};      ///< Unit: where on the ring of vessels the bud sits.
};
using Bud = Internode::Bud;

/// The shoots, or the roots. Parents come before their children, and node 0 is the seed.
struct Organ {
    bool is_root = false;
    Chance chance;
    std::vector<Internode> nodes;
    Box<Vec3f> bounds{Vec3f(0), Vec3f(0)}; ///< Holds every node.
    std::uint32_t next_id = 0; ///< Even for shoots and odd for roots, so that the two can grow side by side.
    Account account;           ///< Of the nutrient that makes its hormone.
};

struct Plant {
    Organ shoot;
    Organ root;
    Account potassium;
    int year = 0;
    double height = 0;
    std::size_t pruned = 0;  ///< Segments cut so far.
    double sway_phase = 0;   ///< Where in its winding the trunk starts, in radians.
    double shaded_years = 0; ///< The part of its age that it spent in the shade of neighbours or obstacles.
    double scorch = 0;       ///< The share of its roots and leaves that this year's fertiliser burnt.
};

[[nodiscard]] inline const OrganTraits& traits_of(const Organ& organ, const Species& species) {
    return organ.is_root ? species.root : species.shoot;
}

/// How far up the trunk is bare. A sapling keeps the branches of its upper part.
[[nodiscard]] inline double clear_height(const Species& species, double height) {
    constexpr double most_of_height = 0.42;
    return std::min(species.trunk.clear_height_m, most_of_height * height);
}

inline void wake_bud(Internode& node, int year, double demand) {
    node.bud = Bud::active;
    node.bud_born = static_cast<std::int16_t>(year);
    node.extra_demand = std::max(node.extra_demand, static_cast<float>(demand));
}

/// Tips and the wood of the last years carry leaves, or root hairs.
[[nodiscard]] inline bool is_young(const Internode& node, int year) {
    constexpr int young_years = 2;
    return node.has_tip || year - node.born <= young_years;
}

/// `x` to the power 1/8, which is quick and the same on every machine.
[[nodiscard]] inline float eighth_root(float x) {
    return std::sqrt(std::sqrt(std::sqrt(x)));
}

} // namespace diorama::plant
