#include "plant/plants.hpp"
#include "support/errors.hpp"

#include <map>
#include <set>

using namespace diorama;
using namespace diorama::plant;

namespace {

Planting tended(const std::string& schedule, int years = 20) {
    Planting planting = young_tree(1, years);
    planting.schedule = std::make_shared<Schedule>(read_schedule({"plan.json", schedule}));
    return planting;
}

std::set<std::uint32_t> ids_of(const Organ& organ) {
    std::set<std::uint32_t> ids;
    for (const Internode& node : organ.nodes) ids.insert(node.id);
    return ids;
}

/// A trunk ten metres tall with a level limb along +x at 5 m, both in steps of half a metre, to add branches to.
struct Specimen {
    Specimen() {
        skeleton.segments.push_back({.radius = 0.3});
        branch(0, {0, 0, 10}, 0.3, 20);
        limb = branch(10, {6, 0, 0}, 0.1, 12);
    }

    /// Returns the index of its first segment.
    std::uint32_t branch(std::uint32_t from, const Vec3& run, double radius = 0.01, int steps = 4) {
        std::vector<Segment>& segments = skeleton.segments;
        const auto first = static_cast<std::uint32_t>(segments.size());
        const int order = first == 1 ? 0 : segments[from].order + 1;
        for (int step = 0; step < steps; ++step) {
            const auto index = static_cast<std::uint32_t>(segments.size());
            const Vec3 end = segments[from].end + run / static_cast<double>(steps);
            segments.push_back({.end = end, .radius = radius, .parent = from, .id = index, .order = order});
            from = index;
        }
        return first;
    }

    void expect_only(FaultKind kind, std::uint32_t segment) const {
        const std::vector<Fault> faults = find_faults(skeleton);
        REQUIRE(faults.size() == 1);
        CHECK(faults[0].kind == kind);
        CHECK(faults[0].segment == segment);
    }

    Skeleton skeleton;
    std::uint32_t limb = 0;
};

} // namespace

TEST_CASE("a longer run passes through the shorter one, and ids keep their meaning") {
    const Plant shorter = grow(young_tree(1, 12));
    std::map<std::uint32_t, std::uint32_t> parents;
    for (const Internode& node : shorter.shoot.nodes) parents[node.id] = shorter.shoot.nodes[node.parent].id;
    const Plant longer = grow(young_tree(1, 20), [&](const Plant& plant) {
        if (plant.year == 12)
            CHECK(std::ranges::equal(plant.shoot.nodes, shorter.shoot.nodes, {}, &Internode::position,
                                     &Internode::position));
    });
    CHECK(ids_of(longer.shoot).size() == longer.shoot.nodes.size());
    CHECK(std::ranges::all_of(longer.shoot.nodes, [&](const Internode& node) {
        return node.born > 12 || parents.at(node.id) == longer.shoot.nodes[node.parent].id;
    }));
}

TEST_CASE("a cut by id takes that branch and nothing else") {
    const Plant whole = grow(young_tree());
    const auto limb = std::ranges::find_if(whole.shoot.nodes,
                                           [](const Internode& node) { return node.order == 1 && node.size > 100; });
    std::set<std::uint32_t> branch{limb->id};
    for (const Internode& node : whole.shoot.nodes)
        if (branch.contains(whole.shoot.nodes[node.parent].id)) branch.insert(node.id);
    std::set<std::uint32_t> expected = ids_of(whole.shoot);
    std::erase_if(expected, [&](std::uint32_t id) { return branch.contains(id); });

    const Plant cut = grow(tended(R"([{"year": 20, "prune": {"ids": )" + std::to_string(limb->id) + "}}]"));
    CHECK(ids_of(cut.shoot) == expected);
    CHECK(cut.pruned == branch.size());
}

TEST_CASE("a felled tree regrows from dormant buds") {
    const std::string felling = R"([{"year": 14, "prune": {"above_m": 1.5}}])";
    CHECK(grow(tended(felling, 14)).height <= 1.5);
    CHECK(grow(tended(felling, 22)).height > 3);
    CHECK(grow(without(tended(felling, 22), "regrowth")).height <= 1.5);
}

TEST_CASE("a clipped crown fills its envelope and stays in it") {
    const Plant plant = grow(tended(
        R"([{"year": 3, "every": 1, "prune": {"envelope": {"shape": "box", "center_m": [0, 0, 4], "size_m": [3, 3, 2]}}}])"));
    const auto is_inside = [](const Internode& node) {
        return std::max(std::abs(node.position.x), std::abs(node.position.y)) <= 1.5 &&
               std::abs(node.position.z - 4) <= 1;
    };
    const auto inside = std::ranges::count_if(plant.shoot.nodes, is_inside);
    CHECK(inside > 1000);
    CHECK(std::ssize(plant.shoot.nodes) - inside < 60);
    CHECK(plant.height <= 5);
}

TEST_CASE("lifting the crown leaves no low limb") {
    const Plant plant = grow(tended(R"([{"year": 20, "prune": {"below_m": 4}}])"));
    const std::vector<Internode>& nodes = plant.shoot.nodes;
    CHECK(plant.pruned > 0);
    CHECK(std::ranges::none_of(nodes, [&](const Internode& node) {
        return node.order == 1 && nodes[node.parent].order == 0 && node.position.z < 3.7;
    }));
}

TEST_CASE("fertiliser acts from its year on") {
    const std::string feeding = R"([{"year": 15, "fertilizer": [4, 4, 4]}])";
    CHECK(ids_of(grow(tended(feeding, 14)).shoot) == ids_of(grow(young_tree(1, 14)).shoot));
    CHECK(grow(tended(feeding)).shoot.nodes.size() > grow(young_tree()).shoot.nodes.size() * 3 / 2);
}

TEST_CASE("each fault is told from sound wood") {
    Specimen tree;
    tree.branch(tree.limb + 8, {1, 1, 0.3});
    CHECK(find_faults(tree.skeleton).empty());
    SUBCASE("sucker") {
        const std::uint32_t branch = tree.branch(1, {0, 1, 1});
        tree.skeleton.segments[branch].is_sprout = true;
        tree.expect_only(FaultKind::sucker, branch);
    }
    SUBCASE("trunk sprout") {
        const std::uint32_t branch = tree.branch(6, {0, 1, 1});
        tree.skeleton.segments[branch].born = 9;
        tree.expect_only(FaultKind::trunk_sprout, branch);
    }
    SUBCASE("crossing") {
        tree.expect_only(FaultKind::crossing, tree.branch(8, {3, 0, 1.5}));
    }
    SUBCASE("reverse") {
        tree.expect_only(FaultKind::reverse, tree.branch(tree.limb + 6, {-1.5, -0.7, 0.3}));
    }
    SUBCASE("upright") {
        tree.expect_only(FaultKind::upright, tree.branch(tree.limb + 6, {0.1, 0, 2}));
    }
    SUBCASE("inner") {
        const std::uint32_t branch = tree.branch(tree.limb + 1, {0.5, 1, 0});
        tree.skeleton.segments.back().light = 0.1;
        tree.expect_only(FaultKind::inner, branch);
    }
}

TEST_CASE("all six faults arise by themselves, and can be cut") {
    std::set<FaultKind> kinds;
    Planting bonsai{.species = species_named("bonsai")};
    for (Planting planting : {bonsai, young_tree(1, 30)}) {
        const auto note_faults = [&](const Plant& plant) {
            if (plant.year % 3 != 0) return;
            for (const Fault& fault : find_faults(skeleton_of(plant, planting.species, {.roots = false})))
                kinds.insert(fault.kind);
        };
        CHECK(!find_faults(skeleton_of(grow(planting, note_faults), planting.species, {})).empty());
        planting.cuts_faults = true;
        CHECK(find_faults(grown(planting)).empty());
    }
    CHECK(kinds.size() == 6);
}

TEST_CASE("a faulty schedule is refused by its entry") {
    const auto error = [](const char* text) { return testing::error_of([&] { return grow(tended(text)); }); };
    CHECK(error(R"([{"year": 3, "prune": {"ids": [999998]}}])") ==
          doctest::Contains("plan.json: [0]: no segment 999998"));
    CHECK(error(R"({"events": [{"year": 3, "prun": {}}]})") == doctest::Contains("'prune'"));
    CHECK(error(R"([{"year": 3, "fertilizer": [1, 2]}])") == doctest::Contains("[0].fertilizer"));
    CHECK(error(R"([{"year": 3, "prune": {"faults": ["suker"]}}])") == doctest::Contains("'sucker'"));
    CHECK(error(R"([{"year": 3}])") == doctest::Contains("does nothing"));
}

TEST_CASE("an event that would not do what it says is refused") {
    const auto error = [](const char* schedule) { return testing::error_of([&] { return tended(schedule); }); };
    CHECK(error(R"([{"year": 5, "until": 9, "fertilizer": 2}])") == doctest::Contains("there is no 'every'"));
    CHECK(error(R"([{"year": 5, "prune": {}}])") == doctest::Contains("it cuts nothing"));
}
