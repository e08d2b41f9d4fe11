#include "envsim/search/area_index.hpp"

#include "envsim/search/runs.hpp"

#include <numeric>

namespace diorama::envsim {
namespace {

/// Testing more candidates than this for each pose is slower than searching again.
constexpr std::size_t most_area_candidates = 24;

/// hakoniwa-envsim answers with the first box that its own tree meets, so that tree's order decides overlaps.
void sort_as_upstream_tree(std::span<std::uint32_t> areas, const std::vector<Box3>& boxes, int depth) {
    constexpr int deepest = 8;
    if (areas.size() <= 1 || depth >= deepest) return;
    Box3 centres;
    for (const std::uint32_t area : areas) centres.add(boxes[area].centre());
    const int axis = longest_axis(centres);
    std::ranges::stable_sort(areas, {}, [&](std::uint32_t area) { return boxes[area].low[axis]; });
    sort_as_upstream_tree(areas.first(areas.size() / 2), boxes, depth + 1);
    sort_as_upstream_tree(areas.subspan(areas.size() / 2), boxes, depth + 1);
}

std::vector<std::uint32_t> ranks_of(const Site& site) {
    std::vector<std::uint32_t> order(site.areas.boxes.size());
    std::iota(order.begin(), order.end(), 0U);
    if (site.rules.precedence == Precedence::upstream_tree_order) sort_as_upstream_tree(order, site.areas.boxes, 0);
    std::vector<std::uint32_t> ranks(order.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    return ranks;
}

} // namespace

AreaIndex::AreaIndex(const Site& site) : site_(site), tree_(site.areas.boxes), ranks_(ranks_of(site)) {}

bool AreaIndex::holds(std::uint32_t area, const Vec3& point) const {
    // Upstream grows the point, not the area, and the two round differently.
    const Box3 probe{point - site_.rules.probe_m, point + site_.rules.probe_m};
    const Box3& box = site_.areas.boxes[area];
    return box.overlaps(probe) &&
           (site_.rules.far_faces == FarFaces::inside || glm::all(glm::lessThan(probe.low, box.high)));
}

bool AreaIndex::gather(const Box3& box, std::size_t most, std::vector<std::uint32_t>& areas) const {
    const Box3 reach{box.low - site_.rules.probe_m, box.high + site_.rules.probe_m};
    areas.clear();
    const auto keep = [&](std::uint32_t area) {
        areas.push_back(area);
        return areas.size() <= most;
    };
    if (!tree_.search([&](const Box3& node) { return node.overlaps(reach); }, keep)) return false;
    std::ranges::sort(areas, {}, [&](std::uint32_t area) { return ranks_[area]; });
    return true;
}

void AreaIndex::find(std::span<const Pose> poses, std::span<double> areas) const {
    std::vector<std::uint32_t> candidates;
    for_each_run(poses, [&](const Run& run) {
        if (!gather(run.box, run.single() ? SIZE_MAX : most_area_candidates, candidates)) return false;
        for (std::size_t row = run.begin; row < run.end; ++row) {
            for (const std::uint32_t area : candidates) {
                if (!holds(area, poses[row].position)) continue;
                areas[row] = area;
                break;
            }
        }
        return true;
    });
}

std::vector<std::uint32_t> AreaIndex::all_holding(const Vec3& point) const {
    std::vector<std::uint32_t> areas;
    gather({point, point}, SIZE_MAX, areas);
    std::erase_if(areas, [&](std::uint32_t area) { return !holds(area, point); });
    return areas;
}

/// Tries the middle of what is left of the area, and cuts away the area that wins there.
bool AreaIndex::is_hidden(std::uint32_t area) const {
    constexpr double sliver_m = 1e-6;
    const auto reach_of = [&](std::uint32_t index) {
        const Box3& box = site_.areas.boxes[index];
        return Box3{box.low - site_.rules.probe_m, box.high + site_.rules.probe_m};
    };
    for (std::vector<Box3> left{reach_of(area)}; !left.empty();) {
        Box3 part = left.back();
        left.pop_back();
        const std::vector<std::uint32_t> holders = all_holding(part.centre());
        if (holders.empty()) continue;
        if (holders.front() == area) return false;
        const Box3 winner = reach_of(holders.front());
        for (int axis = 0; axis < 3; ++axis) {
            if (winner.low[axis] - part.low[axis] > sliver_m) {
                left.emplace_back(part).high[axis] = winner.low[axis];
                part.low[axis] = winner.low[axis];
            }
            if (part.high[axis] - winner.high[axis] > sliver_m) {
                left.emplace_back(part).low[axis] = winner.high[axis];
                part.high[axis] = winner.high[axis];
            }
        }
    }
    return true;
}

std::uint32_t AreaIndex::nearest(const Vec3& point) const {
    std::pair best{std::numeric_limits<double>::infinity(), none};
    tree_.search_near(point, best.first, [&](std::uint32_t area) {
        best = std::min(best, {site_.areas.boxes[area].distance_squared(point), area});
        return best.first;
    });
    return best.second;
}

} // namespace diorama::envsim
