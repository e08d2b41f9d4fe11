#include "plant/species/mechanisms.hpp"

#include <array>

namespace diorama::plant {

std::span<const Mechanism> mechanisms() {
    static constexpr auto all = std::to_array<Mechanism>({
        {"seed", [](Species& s) { s.cells.seed_reserve = 0; }},
        {"uptake", [](Species& s) { s.soil.supply = 0; }},
        {"respiration", [](Species& s) { s.shoot.respiration_per_m = s.root.respiration_per_m = 0; }},
        {"storage", [](Species& s) { s.cells.storage = 0; }},
        {"dominance", [](Species& s) { s.trunk.main_share = s.shoot.main_share = 0.5; }},
        {"thresholds", [](Species& s) { s.shoot.bud_threshold = s.root.bud_threshold = 0; }},
        {"variation", [](Species& s) { s.cells.variation = 0; }},
        {"depletion", [](Species& s) { s.cells.depletion = 0; }},
        {"light", [](Species& s) { s.light.leaf_shade = 0; }},
        {"gravity", [](Species& s) { s.gravity = {}, s.crown.hanging_share = 0; }},
        {"elongation", [](Species& s) { s.shoot.elongation = 0; }},
        {"rigid-roots", [](Species& s) { s.root.elongation = s.shoot.elongation; }},
        {"shedding", [](Species& s) { s.shoot.shed_below = s.root.shed_below = 0; }},
        {"ageing",
         [](Species& s) {
             s.ageing = {ageless_years, ageless_years};
         }},
        {"regrowth", [](Species& s) { s.cells.regrowth = 0; }},
        {"leaf-threshold", [](Species& s) { s.leaves.threshold = 0; }},
    });
    return all;
}

} // namespace diorama::plant
