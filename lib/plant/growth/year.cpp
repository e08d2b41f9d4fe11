#include "plant/growth/year.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "plant/growth/light.hpp"
#include "plant/growth/shedding.hpp"
#include "plant/growth/soil.hpp"
#include "plant/growth/sprouting.hpp"
#include "plant/growth/transport.hpp"
#include "plant/growth/wood.hpp"

#include <algorithm>
#include <optional>

namespace diorama::plant {
namespace {

/// The seed gives out its reserve over this many years.
constexpr int seedling_years = 4;
/// The most that the roots get of the leaves' carbon.
constexpr double root_carbon_share = 0.5;
/// Shoots lengthen with this power of the nitrogen in the soil, and wood thickens with this power of its potassium.
constexpr double pace_exponent = 0.16;
constexpr double stoutness_exponent = 0.3;
/// The oldest plant still grows at this share of a young one's pace.
constexpr double pace_of_old_age = 0.25;
constexpr double least_potassium_ratio = 0.4;
constexpr double most_potassium_ratio = 1.5;
/// Below this many nodes a second thread costs more than it saves.
constexpr std::size_t nodes_worth_a_thread = 4000;

/// Makes hormone of the seed's reserve and as much of the uptake as there is carbon for, and books it.
double make_hormone(Organ& organ, double from_seed, double uptake, double usable) {
    const double hormone = organ.nodes[0].demand > 0 ? from_seed + std::min(uptake, usable) : 0;
    organ.account.seed += from_seed;
    organ.account.absorbed += uptake;
    organ.account.leached += from_seed + uptake - hormone;
    return hormone;
}

double stoutness(const Nutrients& fertilizer) {
    const double ratio = fertilizer.nitrogen > 0 ? fertilizer.potassium / fertilizer.nitrogen : 1;
    return maths::pow(std::clamp(ratio, least_potassium_ratio, most_potassium_ratio), stoutness_exponent);
}

double pace(const Species& species, const Nutrients& fertilizer, int year) {
    constexpr double barren = 0.01;
    const double youth = 1 / (1 + maths::square(year / species.ageing.maturity_years));
    return maths::pow(std::max(fertilizer.nitrogen, barren), pace_exponent) * glm::mix(pace_of_old_age, 1.0, youth);
}

void feed_potassium(Plant& plant, const Species& species, const Nutrients& uptake) {
    const double hormone = plant.shoot.nodes[0].flow;
    const double ratio = uptake.potassium > 0 ? uptake.potassium / std::max(uptake.nitrogen, hormone + 1e-9) : 0;
    carry_potassium(plant.shoot, species, ratio, plant.potassium);
    plant.potassium.absorbed += uptake.potassium;
    plant.potassium.leached += uptake.potassium - ratio * hormone;
}

/// Returns the organ's new height.
double develop(Organ& organ, const Season& season, double wood_stoutness) {
    sprout(organ, season);
    shed(organ, season.species, season.year, season.height);
    thicken(organ, season.species, season.year, wood_stoutness);
    return update_positions(organ, season.species);
}

void side_by_side(const Plant& plant, const std::function<void()>& above, const std::function<void()>& below) {
    if (plant.root.nodes.size() >= nodes_worth_a_thread) return parallel_invoke({above, below});
    above();
    below();
}

Account with_stores(const Organ& organ) {
    Account account = organ.account;
    for (const Internode& node : organ.nodes) account.stored += node.bud_store;
    return account;
}

} // namespace

Plant sow(const Species& species, std::uint64_t seed) {
    const auto chance = [&](std::uint64_t key) { return Chance(Random(seed).stream(key), species.cells.variation); };
    return {.shoot = seed_organ(species, false, chance(0)),
            .root = seed_organ(species, true, chance(1)),
            .sway_phase = 2 * maths::pi * chance(2).uniform()};
}

void grow_one_year(Plant& plant, const Species& species, const Nutrients& fertilizer) {
    const int year = ++plant.year;
    std::optional<VoxelGrid> light;
    std::optional<Absorption> soil;
    const auto sense_above = [&] {
        light = cast_light(plant.shoot, species, year, plant.height);
        gather_demand(plant.shoot, species, year);
    };
    const auto sense_below = [&] {
        soil = absorb(plant.root, species, fertilizer, year);
        gather_demand(plant.root, species, year);
    };
    side_by_side(plant, sense_above, sense_below);

    // A seed that has not rooted absorbs nothing.
    const Nutrients uptake = plant.root.nodes.size() > 1 ? soil->uptake : Nutrients{0, 0, 0};
    const double from_seed = year <= seedling_years ? species.cells.seed_reserve / seedling_years : 0;
    const double carbon = species.light.carbon * plant.shoot.nodes[0].demand;
    const double for_roots = std::min(root_carbon_share * carbon, species.soil.root_share * uptake.phosphorus);
    const double height = plant.height;
    const auto season = [&](const VoxelGrid& resource) {
        return Season{species, resource, year, height, plant.sway_phase, pace(species, fertilizer, year)};
    };
    const auto grow_above = [&] {
        carry_hormone(plant.shoot, species, make_hormone(plant.shoot, from_seed, uptake.nitrogen, carbon));
        feed_potassium(plant, species, uptake);
        plant.height = develop(plant.shoot, season(*light), stoutness(fertilizer));
    };
    const auto grow_below = [&] {
        carry_hormone(plant.root, species, make_hormone(plant.root, from_seed, uptake.phosphorus, for_roots));
        develop(plant.root, season(soil->fresh_soil), 1);
    };
    side_by_side(plant, grow_above, grow_below);
}

Ledger ledger_of(const Plant& plant) {
    return {.nitrogen = with_stores(plant.shoot), .phosphorus = with_stores(plant.root), .potassium = plant.potassium};
}

} // namespace diorama::plant
