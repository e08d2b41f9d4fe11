#include "plant/growth/soil.hpp"

#include "base/maths.hpp"

#include <cmath>

namespace diorama::plant {
namespace {

constexpr double soil_cell_internodes = 2.2;
constexpr float young_crowding = 0.5F;
constexpr float old_crowding = 0.1F;
/// A year's uptake by one young segment in fresh topsoil.
constexpr double uptake_per_segment = 16;
/// An old segment draws this share of that.
constexpr double old_activity = 0.1;
/// The depth, in internodes, at which each nutrient is half as rich: nitrate washes down, phosphate stays on top.
constexpr Nutrients half_depth{.nitrogen = 10, .phosphorus = 4, .potassium = 7};

} // namespace

Absorption absorb(Organ& root, const Species& species, const Nutrients& fertilizer, int year) {
    VoxelGrid grid(root.nodes, soil_cell_internodes * species.root.internode_m);
    for (const Internode& node : root.nodes)
        grid.at(node.position) += is_young(node, year) ? young_crowding : old_crowding;
    for (float& value : grid.values()) value = 1 / (1 + value);

    Nutrients within_reach{0, 0, 0};
    for (Internode& node : root.nodes) {
        const double freshness = grid.at(node.position);
        const double depth = node.position.z / species.root.internode_m;
        const auto richness = [&](double half) { return freshness / (1 + maths::square(depth / half)); };
        node.exposure = richness(half_depth.nitrogen);
        const double activity = is_young(node, year) ? 1 : old_activity;
        within_reach.nitrogen += activity * node.exposure;
        within_reach.phosphorus += activity * richness(half_depth.phosphorus);
        within_reach.potassium += activity * richness(half_depth.potassium);
    }
    // However many roots there are, they cannot draw more than the soil supplies; and in poor soil each works harder.
    const auto drawn = [&](double reach, double richness) {
        const double wanted = uptake_per_segment * reach * std::sqrt(std::sqrt(richness));
        const double supply = species.soil.supply * richness;
        return wanted > 0 ? supply * wanted / (supply + wanted) : 0;
    };
    return {.fresh_soil = std::move(grid),
            .uptake = {drawn(within_reach.nitrogen, fertilizer.nitrogen),
                       drawn(within_reach.phosphorus, fertilizer.phosphorus),
                       drawn(within_reach.potassium, fertilizer.potassium)}};
}

} // namespace diorama::plant
