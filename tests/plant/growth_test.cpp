#include "plant/growth/year.hpp"

#include "plant/plants.hpp"
#include "plant/report.hpp"
#include "support/errors.hpp"

#include <map>

using namespace diorama;
using namespace diorama::plant;
using doctest::Approx;

namespace {

using Measure = double (*)(const Plant&);

double shoot_count(const Plant& plant) {
    return static_cast<double>(plant.shoot.nodes.size());
}
double root_count(const Plant& plant) {
    return static_cast<double>(plant.root.nodes.size());
}
double height(const Plant& plant) {
    return plant.height;
}
double girth(const Plant& plant) {
    return plant.shoot.nodes[0].radius;
}
double crown_radius(const Plant& plant) {
    double radius = 0;
    for (const Internode& node : plant.shoot.nodes) radius = std::max(radius, glm::length(Vec2(node.position)));
    return radius;
}

/// The mean of `value` over the shoot's nodes for which `counts` holds.
template <class Counts, class Value>
double mean_over(const Plant& plant, Counts counts, Value value) {
    double sum = 0;
    double count = 0;
    for (const Internode& node : plant.shoot.nodes) {
        if (node.id == 0 || !counts(node)) continue;
        sum += value(node);
        ++count;
    }
    return sum / count;
}

/// The share of buds within 60 degrees of the one before on their axis.
double crowded_buds(const Plant& plant) {
    const std::vector<Internode>& nodes = plant.shoot.nodes;
    return mean_over(
        plant, [&](const Internode& node) { return nodes[node.parent].order == node.order; },
        [&](const Internode& node) { return glm::dot(node.bud_side, nodes[node.parent].bud_side) > 0.5 ? 1 : 0; });
}

/// How far the buds of level shoots face up or down.
double bud_tilt(const Plant& plant) {
    return mean_over(
        plant, [](const Internode& node) { return std::abs(node.direction.z) < 0.3; },
        [](const Internode& node) { return std::abs(node.bud_side.z); });
}

double mean_rise(const Plant& plant) {
    return mean_over(
        plant, [](const Internode& node) { return node.order > 0; },
        [](const Internode& node) { return node.direction.z; });
}

/// The measure on `changed` over that on `usual`, each summed over three seeds.
double ratio(Measure measure, Planting changed, Planting usual = young_tree()) {
    double above = 0;
    double below = 0;
    for (const std::uint64_t seed : {1, 2, 3}) {
        changed.seed = usual.seed = seed;
        above += measure(grow(changed));
        below += measure(grow(usual));
    }
    return above / below;
}

Planting fed(Nutrients fertilizer) {
    Planting planting = young_tree();
    planting.fertilizer = fertilizer;
    return planting;
}

/// How many of the nodes of year 10 that still live in year 15 have grown longer.
int lengthened(const Planting& planting, Organ Plant::*organ) {
    std::map<std::uint32_t, double> lengths;
    int count = 0;
    static_cast<void>(grow(planting, [&](const Plant& plant) {
        for (const Internode& node : (plant.*organ).nodes) {
            if (plant.year == 10) lengths[node.id] = node.length;
            if (plant.year == 15 && lengths.contains(node.id) && node.length > lengths[node.id]) ++count;
        }
    }));
    return count;
}

} // namespace

TEST_CASE("a plant lives on its seed until its roots feed it") {
    CHECK(shoot_count(grow(without(young_tree(), "seed"))) == 1);
    const Plant starved = grow(without(young_tree(1, 4), "uptake"));
    CHECK(shoot_count(starved) > 3);
    CHECK(ledger_of(starved).nitrogen.built <= young_tree().species.cells.seed_reserve);
}

TEST_CASE("nitrogen gives shoots, phosphorus roots and potassium wood") {
    CHECK(ratio(height, fed({0.2, 0.2, 0.2})) < 0.85);
    CHECK(ratio(shoot_count, fed({0.3, 1, 1})) < 0.6);
    CHECK(ratio(root_count, fed({1, 0.3, 1})) < 0.6);
    CHECK(ratio(girth, fed({1, 1, 0.3})) < 0.85);
}

TEST_CASE("respiration starves the far ends") {
    CHECK(ratio(shoot_count, without(young_tree(), "respiration")) > 1.1);
}

TEST_CASE("buds save up, and burst at their thresholds") {
    Planting reluctant = young_tree();
    reluctant.species.shoot.bud_threshold = 2;
    const Measure branches = [](const Plant& plant) {
        const std::vector<Internode>& nodes = plant.shoot.nodes;
        return mean_over(
            plant, [](const Internode&) { return true; },
            [&](const Internode& node) { return node.order > nodes[node.parent].order ? 1 : 0; });
    };
    const Measure late_branches = [](const Plant& plant) {
        const auto starts_branch = [&](const Internode& node) {
            return node.order > plant.shoot.nodes[node.parent].order && !node.is_sprout;
        };
        return mean_over(plant, starts_branch, [&](const Internode& node) {
            return node.born - plant.shoot.nodes[node.parent].born > 1 ? 1 : 0;
        });
    };
    CHECK(ratio(late_branches, without(reluctant, "storage"), reluctant) < 0.85);
    CHECK(ratio(branches, without(reluctant, "thresholds"), reluctant) > 1.5);
}

TEST_CASE("the main stream of a fork makes a conifer tall") {
    Planting conifer{.species = species_named("conifer")};
    conifer.species.years = 18;
    CHECK(ratio(height, without(conifer, "dominance"), conifer) < 0.9);
}

TEST_CASE("without variation every seed gives the same plant") {
    const auto last_tip = [](const Planting& planting) { return grow(planting).shoot.nodes.back().position; };
    CHECK(last_tip(young_tree(1, 10)) != last_tip(young_tree(2, 10)));
    CHECK(last_tip(without(young_tree(1, 10), "variation")) == last_tip(without(young_tree(2, 10), "variation")));
}

TEST_CASE("drained vessels make the buds alternate") {
    CHECK(crowded_buds(grow(young_tree())) < 0.03);
    CHECK(crowded_buds(grow(without(young_tree(), "depletion"))) > 0.3);
}

TEST_CASE("shade drives the crown outward") {
    CHECK(ratio(crown_radius, without(young_tree(), "light")) < 0.8);
}

TEST_CASE("gravity turns shoots up, and puts buds on their flanks") {
    Planting blind = young_tree();
    blind.species.shoot.seeking = 0;
    CHECK(ratio(mean_rise, without(blind, "gravity"), blind) < 0.9);
    CHECK(ratio(bud_tilt, without(young_tree(), "gravity")) > 1.2);
}

TEST_CASE("shoots lengthen behind their tips, and roots do not") {
    CHECK(lengthened(young_tree(), &Plant::shoot) > 100);
    CHECK(lengthened(young_tree(), &Plant::root) == 0);
    CHECK(lengthened(without(young_tree(), "elongation"), &Plant::shoot) == 0);
    CHECK(lengthened(without(young_tree(), "rigid-roots"), &Plant::root) > 100);
}

TEST_CASE("shedding clears the trunk and thins the crown") {
    const Measure lowest_branch = [](const Plant& plant) {
        double lowest = plant.height;
        for (const Internode& node : plant.shoot.nodes)
            if (node.order == 1 && node.size > 20) lowest = std::min<double>(lowest, node.position.z);
        return lowest;
    };
    CHECK(ratio(shoot_count, without(young_tree(), "shedding")) > 1.2);
    CHECK(lowest_branch(grow(young_tree())) > 1.8);
}

TEST_CASE("in its second seventy years a tree rises far less than in its first, and goes on thickening") {
    double mature_girth = 0;
    double mature_height = 0;
    const Plant old = grow(young_tree(1, 140), [&](const Plant& plant) {
        if (plant.year != 70) return;
        mature_girth = girth(plant);
        mature_height = plant.height;
    });
    CHECK(girth(old) > 1.2 * mature_girth);
    CHECK(old.height - mature_height < mature_height / 3);
}

TEST_CASE("an old crown keeps its cover") {
    const auto cover = [](int years) {
        const Size size = size_of(grown(young_tree(1, years), {.roots = false, .leaves = true}));
        return static_cast<double>(size.leaves) / (size.crown_radius * size.crown_radius);
    };
    CHECK(cover(150) > 0.7 * cover(36));
}

TEST_CASE("too much fertiliser scorches") {
    const Plant burnt = grow(fed({60, 60, 60}));
    CHECK(shoot_count(grow(fed({6, 6, 6}))) > 2 * shoot_count(grow(young_tree())));
    CHECK(shoot_count(burnt) < shoot_count(grow(young_tree())) / 2);
    const Color leaf = skeleton_of(burnt, young_tree().species, {}).look.leaf_color;
    CHECK(leaf.red > leaf.green);
}

TEST_CASE("the shrub is as tall as a hazel") {
    const double height_m = grow({.species = species_named("shrub")}).height;
    CHECK((height_m > 3 && height_m < 7));
}

TEST_CASE("age slows a plant, and kills its growing points") {
    Planting early = young_tree();
    early.species.ageing = {.maturity_years = 5, .tip_life_years = ageless_years};
    CHECK(ratio(height, without(early, "ageing"), early) > 1.15);

    const Measure old_tips = [](const Plant& plant) {
        return mean_over(
            plant, [](const Internode& node) { return node.has_tip; },
            [&](const Internode& node) { return plant.year - node.axis_born > 7 ? 1 : 0; });
    };
    early.species.ageing = {.maturity_years = ageless_years, .tip_life_years = 3};
    CHECK(ratio(old_tips, early, without(early, "ageing")) < 0.5);
}

TEST_CASE("leaves form on thin wood, where the sap is rich in nitrogen") {
    const auto leaves = [](const Planting& planting) {
        return static_cast<double>(grown(planting, {.leaves = true}).leaves.size());
    };
    CHECK(leaves(fed({1, 1, 1})) == Approx(leaves(without(fed({1, 1, 1}), "leaf-threshold"))).epsilon(0.01));
    CHECK(leaves(fed({0.4, 1, 10})) < 0.5 * leaves(without(fed({0.4, 1, 10}), "leaf-threshold")));
    const Skeleton tree = grown(young_tree(), {.leaves = true});
    CHECK(std::ranges::count_if(tree.leaves, [](const Leaf& leaf) { return leaf.stalk.z < 1.5; }) <
          std::ssize(tree.leaves) / 100);
}

TEST_CASE("every species keeps its books, and its organs on their own sides of the ground") {
    for (const std::string_view name : built_in_names()) {
        CAPTURE(name);
        const Planting planting{
            .species = species_named(name),
            .schedule = std::make_shared<Schedule>(1, Event{.year = 9, .until = 9, .pruning = Pruning{.above_m = 1}})};
        const Plant plant = grow(planting);
        const Ledger ledger = ledger_of(plant);
        for (const Account& a : {ledger.nitrogen, ledger.phosphorus, ledger.potassium}) {
            CHECK(a.seed + a.absorbed == Approx(a.built + a.respired + a.stored + a.shed + a.leached).epsilon(1e-5));
            CHECK(std::min({a.respired, a.stored, a.shed, a.leached}) >= 0);
            CHECK(a.built > 0);
        }
        CHECK(std::ranges::all_of(skeleton_of(plant, planting.species, {}).segments, [](const Segment& segment) {
            return segment.radius > 0 && (segment.is_root ? segment.end.z <= 0 : segment.end.z >= 0);
        }));
    }
}

TEST_CASE("the species have their habits") {
    const auto slenderness = [](std::string_view name) {
        const Plant plant = grow({.species = species_named(name), .seed = 5});
        return plant.height / crown_radius(plant);
    };
    CHECK(slenderness("columnar") > 4.5);
    CHECK(slenderness("conifer") > 2.3);
    CHECK(slenderness("broadleaf") < 2.3);
    CHECK(slenderness("shrub") < 1.6);
    CHECK(mean_rise(grow({.species = species_named("weeping")})) < 0);
    const Species bonsai = species_named("bonsai");
    const Plant potted = grow({.species = bonsai});
    CHECK(potted.height < 0.8);
    CHECK(std::ranges::all_of(potted.root.nodes, [&](const Internode& node) {
        return glm::length(Vec2(node.position)) < 1.1 * bonsai.soil.pot_radius_m;
    }));
}

TEST_CASE("a species file overrides what it names, and is printed whole") {
    const Species mine = read_species({"mine.json", R"({"extends": "conifer", "trunk": {"whorl": 3}})"});
    CHECK(mine.trunk.whorl == 3);
    CHECK(mine.shoot.internode_m == species_named("conifer").shoot.internode_m);
    for (const std::string_view name : built_in_names()) {
        const std::string text = species_text(species_named(name));
        CHECK(species_text(read_species({"printed.json", text})) == text);
    }
}

TEST_CASE("a faulty species file is refused by name") {
    const auto error = [](const char* text) {
        return testing::error_of([&] { return read_species({"mine.json", text}); });
    };
    CHECK(error(R"({"shoot": {"internod_m": 1}})") == doctest::Contains("internode_m"));
    CHECK(error(R"({"light": {"side_light": 2}})") == doctest::Contains("light.side_light"));
    CHECK(error(R"({"trunk": {"whorl": 2.5}})") == doctest::Contains("trunk.whorl"));
    CHECK(error(R"({"wood": {"color": "bark"}})") == doctest::Contains("wood.color"));
    CHECK(error(R"({"shoot": {"wander": null}})") == doctest::Contains("shoot.wander: null"));
    CHECK(error(R"({"extends": "connifer"})") == doctest::Contains("'conifer'"));
}
