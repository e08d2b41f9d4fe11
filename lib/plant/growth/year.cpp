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
/// At this many times the age of maturity it slows once more, to this share, and fills its crown instead of widening
/// it.
constexpr double veteran_maturities = 1.7;
constexpr double pace_of_veteran = 0.55;
constexpr double least_potassium_ratio = 0.4;
constexpr double most_potassium_ratio = 1.5;
/// A crown that has lost this share of the sky is as crowded as can be.
constexpr double deep_shade = 0.4;
/// Below this many nodes a second thread costs more than it saves.
constexpr std::size_t nodes_worth_a_thread = 4000;

/// Makes hormone of the seed's reserve and as much of the uptake as there is carbon for, and books it.
double make_hormone(Organ& organ, double from_seed, double uptake, double usable) {
    const double hormone = organ.nodes[0].demand > least_demand ? from_seed + std::min(uptake, usable) : 0;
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
    const double prime =
        1 /
        (1 + maths::square(maths::square(maths::square(year / (veteran_maturities * species.ageing.maturity_years)))));
    return maths::pow(std::max(fertilizer.nitrogen, barren), pace_exponent) * glm::mix(pace_of_old_age, 1.0, youth) *
           glm::mix(pace_of_veteran, 1.0, prime);
}

/// How the surroundings and the soil stand this year.
Season start_season(Plant& plant, const Species& species, const Nutrients& fertilizer, Surroundings& surroundings) {
    // The shade of a plant's own leaves is not in the sky, so the middle of the crown tells how closed in it is.
    const Vec3f middle = plant.shoot.bounds.centre();
    const Sky sky = surroundings.sky_at({middle.x / 2, middle.y / 2, middle.z});
    const double crowding = std::clamp((1 - sky.openness) / deep_shade, 0.0, 1.0);
    ++plant.year;
    plant.shaded_years += crowding;
    plant.scorch = scorch_of(fertilizer);
    return {.species = species,
            .surroundings = surroundings,
            .year = plant.year,
            .height = plant.height,
            .sway_phase = plant.sway_phase,
            .pace = pace(species, fertilizer, plant.year) * std::sqrt(std::sqrt(1 - plant.scorch)),
            .scorch = plant.scorch,
            .crowding = crowding,
            .bright_side = sky.bright_side,
            .open_share = 1 - plant.shaded_years / plant.year};
}

/// Potassium travels with the shoots' hormone. What the wood does not take falls with the leaves.
void feed_shoots(Plant& plant, std::span<Sap> sap, const Species& species, double hormone, const Nutrients& uptake) {
    const double ratio = uptake.potassium > 0 ? uptake.potassium / std::max(uptake.nitrogen, hormone + 1e-9) : 0;
    plant.shoot.nodes[0].potassium = static_cast<float>(ratio);
    const double in_wood = carry_hormone(plant.shoot, sap, species, hormone);
    plant.potassium.absorbed += uptake.potassium;
    plant.potassium.built += in_wood;
    plant.potassium.shed += ratio * hormone - in_wood;
    plant.potassium.leached += uptake.potassium - ratio * hormone;
}

void develop(Organ& organ, std::span<const Sap> sap, const Season& season, const VoxelGrid& resource,
             double wood_stoutness) {
    sprout(organ, sap, season, resource);
    shed(organ, sap, season);
    thicken_and_bend(organ, season, wood_stoutness);
    update_positions(organ, season);
}

Account with_stores(const Organ& organ) {
    Account account = organ.account;
    for (const Internode& node : organ.nodes) account.stored += node.bud_store;
    return account;
}

} // namespace

void side_by_side(const Plant& plant, const std::function<void()>& above, const std::function<void()>& below) {
    if (plant.root.nodes.size() >= nodes_worth_a_thread) return parallel_invoke({above, below});
    above();
    below();
}

Plant sow(const Species& species, std::uint64_t seed) {
    const auto chance = [&](std::uint64_t key) { return Chance(Random(seed).stream(key), species.cells.variation); };
    return {.shoot = seed_organ(species, false, chance(0)),
            .root = seed_organ(species, true, chance(1)),
            .sway_phase = 2 * maths::pi * chance(2).uniform()};
}

void grow_one_year(Plant& plant, const Species& species, const Nutrients& fertilizer, Surroundings& surroundings) {
    const Season season = start_season(plant, species, fertilizer, surroundings);
    std::optional<VoxelGrid> light;
    std::optional<Absorption> soil;
    std::vector<Sap> shoot_sap;
    std::vector<Sap> root_sap;
    const auto sense_above = [&] {
        light = cast_light(plant.shoot, season);
        shoot_sap = gather_demand(plant.shoot, season);
    };
    const auto sense_below = [&] {
        soil = absorb(plant.root, season, fertilizer);
        root_sap = gather_demand(plant.root, season);
    };
    side_by_side(plant, sense_above, sense_below);

    // A seed that has not rooted absorbs nothing.
    const Nutrients uptake = plant.root.nodes.size() > 1 ? soil->uptake : Nutrients{0, 0, 0};
    const double from_seed = season.year <= seedling_years ? species.cells.seed_reserve / seedling_years : 0;
    const double carbon = species.light.carbon * plant.shoot.nodes[0].demand;
    const double for_roots = std::min(root_carbon_share * carbon, species.soil.root_share * uptake.phosphorus);
    const auto grow_above = [&] {
        feed_shoots(plant, shoot_sap, species, make_hormone(plant.shoot, from_seed, uptake.nitrogen, carbon), uptake);
        develop(plant.shoot, shoot_sap, season, *light, stoutness(fertilizer));
    };
    const auto grow_below = [&] {
        carry_hormone(plant.root, root_sap, species, make_hormone(plant.root, from_seed, uptake.phosphorus, for_roots));
        develop(plant.root, root_sap, season, soil->fresh_soil, 1);
    };
    side_by_side(plant, grow_above, grow_below);
    plant.height = plant.shoot.bounds.high.z;
}

ShadeAndRoots presence_of(const Plant& plant, const Species& species) {
    return {foliage_clumps(plant.shoot, species, plant.year), root_clumps(plant.root, species, plant.year)};
}

Ledger ledger_of(const Plant& plant) {
    return {.nitrogen = with_stores(plant.shoot), .phosphorus = with_stores(plant.root), .potassium = plant.potassium};
}

} // namespace diorama::plant
