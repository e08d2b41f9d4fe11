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
constexpr float old_activity = 0.1F;
/// The depth, in internodes, at which N, P and K are half as rich: nitrate washes down, phosphate stays on top.
constexpr Vec3f half_depth{10, 4, 7};
/// The roots of a plant past maturity go on reaching new soil, until they have this many times the supply.
constexpr double most_late_supply = 2.5;
/// This many times the usual fertiliser burns half of the roots.
constexpr double burning_dose = 18;

VoxelGrid crowding_in_cells(const Organ& root, const Species& species, int year) {
    VoxelGrid grid(root.bounds, soil_cell_internodes * species.root.internode_m);
    for (const Internode& node : root.nodes)
        grid.at(node.position) += is_young(node, year) ? young_crowding : old_crowding;
    return grid;
}

float cell_volume(const VoxelGrid& grid) {
    return grid.cell_m() * grid.cell_m() * grid.cell_m();
}

/// Adds the neighbours' roots to a plant's own, and returns its share of the soil that it has roots in.
double add_rivals(VoxelGrid& crowding, std::span<const Neighbour> neighbours) {
    const std::vector<Clump> own = clumps_of(crowding, 1);
    for (const Neighbour& neighbour : neighbours)
        for (const Clump& clump : neighbour.presence->roots)
            if (const Vec3f point = clump.position + neighbour.offset; crowding.contains(point))
                crowding.at(point) += clump.amount / cell_volume(crowding);
    double shares = 0;
    for (const Clump& clump : own) shares += clump.amount / crowding.at(clump.position);
    return shares / static_cast<double>(own.size());
}

} // namespace

Absorption absorb(Organ& root, const Season& season, const Nutrients& fertilizer) {
    const Species& species = season.species;
    VoxelGrid grid = crowding_in_cells(root, species, season.year);
    double usual_supply = species.soil.supply;
    if (species.soil.pot_radius_m == 0) {
        usual_supply *= std::clamp(season.year / species.ageing.maturity_years, 1.0, most_late_supply);
        if (!season.surroundings.neighbours().empty())
            usual_supply *= add_rivals(grid, season.surroundings.neighbours());
    }
    for (float& value : grid.values()) value = 1 / (1 + value);

    const Vec3f per_half_depth = 1.F / (half_depth * static_cast<float>(species.root.internode_m));
    Vec3 within_reach{0};
    for (Internode& node : root.nodes) {
        const Vec3f depth = node.position.z * per_half_depth;
        const Vec3f richness = grid.at(node.position) / (1.F + depth * depth);
        node.exposure = richness.x;
        within_reach += richness * (is_young(node, season.year) ? 1 : old_activity);
    }
    // However many roots there are, they cannot draw more than the soil supplies; and in poor soil each works harder.
    const auto drawn = [&](double reach, double richness) {
        const double wanted = uptake_per_segment * reach * std::sqrt(std::sqrt(richness));
        const double supply = usual_supply * richness;
        return wanted > 0 ? (1 - season.scorch) * supply * wanted / (supply + wanted) : 0;
    };
    return {.fresh_soil = std::move(grid),
            .uptake = {drawn(within_reach.x, fertilizer.nitrogen), drawn(within_reach.y, fertilizer.phosphorus),
                       drawn(within_reach.z, fertilizer.potassium)}};
}

std::vector<Clump> root_clumps(const Organ& root, const Species& species, int year) {
    if (species.soil.pot_radius_m > 0) return {};
    const VoxelGrid grid = crowding_in_cells(root, species, year);
    return clumps_of(grid, cell_volume(grid));
}

double scorch_of(const Nutrients& fertilizer) {
    const double dose = (fertilizer.nitrogen + fertilizer.phosphorus + fertilizer.potassium) / 3 / burning_dose;
    const double harm = maths::square(dose * dose * dose);
    return harm / (1 + harm);
}

} // namespace diorama::plant
