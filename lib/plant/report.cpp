#include "plant/report.hpp"

#include "base/statistics.hpp"
#include "plant/growth/year.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// Where foresters measure a trunk; on a small plant, a third of the way up.
constexpr double breast_height_m = 1.3;

double trunk_radius(const Skeleton& skeleton) {
    const double level = std::min(breast_height_m, height_of(skeleton) / 3);
    double radius = 0;
    for (const Segment& segment : skeleton.segments)
        if (segment.end.z >= level && skeleton.segments[segment.parent].end.z <= level)
            radius = std::max(radius, segment.radius);
    return radius;
}

Json account_json(const Account& account) {
    Json json = Json::object();
    json.set("seed", account.seed).set("absorbed", account.absorbed);
    json.set("built", account.built).set("respired", account.respired).set("stored", account.stored);
    json.set("shed", account.shed).set("leached", account.leached);
    return json;
}

void set_totals(Json& json, const Size& size) {
    json.set("segments", size.segments).set("root_segments", size.root_segments).set("leaves", size.leaves);
    json.set("height", size.height).set("trunk_radius", size.trunk_radius).set("crown_radius", size.crown_radius);
    json.set("root_depth", size.root_depth);
}

void set_size(Json& json, const Size& size) {
    set_totals(json, size);
    json.set("crown_base", size.crown_base).set("crown_center", size.crown_centre);
}

Json ledger_json(std::span<const Plant> plants) {
    Ledger ledger;
    for (const Plant& plant : plants) {
        const Ledger own = ledger_of(plant);
        for (const auto nutrient : {&Ledger::nitrogen, &Ledger::phosphorus, &Ledger::potassium})
            for (const auto entry : {&Account::seed, &Account::absorbed, &Account::built, &Account::respired,
                                     &Account::stored, &Account::shed, &Account::leached})
                ledger.*nutrient.*entry += own.*nutrient.*entry;
    }
    Json json = Json::object();
    json.set("nitrogen", account_json(ledger.nitrogen))
        .set("phosphorus", account_json(ledger.phosphorus))
        .set("potassium", account_json(ledger.potassium));
    return json;
}

Json faults_json(const Skeleton& skeleton, std::span<const Fault> faults) {
    Json list = Json::array();
    for (const Fault& fault : faults) {
        const Segment& first = skeleton.segments[fault.segment];
        Json entry = Json::object();
        entry.set("kind", fault_names[static_cast<std::size_t>(fault.kind)]).set("id", first.id);
        entry.set("at", skeleton.segments[first.parent].end).set("length", fault.length);
        list.push(std::move(entry));
    }
    return list;
}

} // namespace

Size size_of(const Skeleton& skeleton) {
    Size size{.segments = skeleton.segments.size() - 1,
              .leaves = skeleton.leaves.size(),
              .height = height_of(skeleton),
              .trunk_radius = trunk_radius(skeleton)};
    std::vector<double> branch_heights;
    for (const Segment& segment : skeleton.segments) {
        if (segment.is_root) {
            ++size.root_segments;
            size.root_depth = std::max(size.root_depth, -segment.end.z);
            continue;
        }
        size.crown_radius = std::max(size.crown_radius, glm::length(Vec2(segment.end)));
        if (segment.order == 0) continue;
        branch_heights.push_back(segment.end.z);
        size.crown_centre += Vec2(segment.end);
    }
    if (branch_heights.empty()) return size;
    size.crown_base = quantile(branch_heights, 0.05);
    size.crown_centre /= static_cast<double>(branch_heights.size());
    return size;
}

void report_size(Json& report, std::span<const Tree> trees) {
    if (trees.front().name.empty()) return set_size(report, size_of(trees.front().skeleton));
    Size all;
    Json list = Json::array();
    for (const Tree& tree : trees) {
        const Size size = size_of(tree.skeleton);
        for (const auto count : {&Size::segments, &Size::root_segments, &Size::leaves}) all.*count += size.*count;
        for (const auto length : {&Size::height, &Size::trunk_radius, &Size::crown_radius, &Size::root_depth})
            all.*length = std::max(all.*length, size.*length);
        Json entry = Json::object();
        entry.set("name", tree.name).set("species", tree.species).set("place", tree.place);
        set_size(entry, size);
        list.push(std::move(entry));
    }
    set_totals(report, all);
    report.set("trees", std::move(list));
}

void report_growth(Json& report, std::span<const Plant> plants, std::span<const Tree> trees, int years) {
    report_size(report, trees);
    std::size_t pruned = 0;
    for (const Plant& plant : plants) pruned += plant.pruned;
    report.set("years", years).set("pruned_segments", pruned).set("ledger", ledger_json(plants));
    report.set("scorch", std::ranges::max_element(plants, {}, &Plant::scorch)->scorch);
    if (trees[0].name.empty()) report.set("faults", faults_json(trees[0].skeleton, find_faults(trees[0].skeleton)));
}

std::vector<std::string> warnings_about(std::span<const Planting> plantings, std::span<const Plant> plants,
                                        std::span<const Tree> trees) {
    constexpr double visible_scorch = 0.1;
    std::vector<std::string> warnings;
    if (const double scorch = std::ranges::max_element(plants, {}, &Plant::scorch)->scorch; scorch > visible_scorch)
        warnings.push_back(
            describe({}, "so much fertiliser scorches " + std::to_string(std::lround(100 * scorch)) + "% of the roots",
                     "the largest plants grow at about 12 times the usual"));
    for (std::size_t index = 0; index < trees.size(); ++index) {
        const Place& source = plantings[index].source;
        if (plants[index].shoot.nodes.size() == 1)
            warnings.push_back(
                describe(source, "there is no wood above the ground: nothing grew, or it died or was cut"));
        const auto touches = [&](const Tree& other) {
            const double radii = other.skeleton.segments[0].radius + trees[index].skeleton.segments[0].radius;
            return length_squared(other.place - trees[index].place) < radii * radii / 2;
        };
        const std::span<const Tree> before = trees.first(index);
        if (const auto other = std::ranges::find_if(before, touches); other != before.end())
            warnings.push_back(
                describe(source, "the trunk has grown into that of " + other->name, "plant them further apart"));
    }
    return warnings;
}

} // namespace diorama::plant
