#include "envsim/search/area_index.hpp"

#include "base/dispatch.hpp"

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

std::vector<std::uint32_t> by_precedence(const Site& site) {
    std::vector<std::uint32_t> order(site.areas.boxes.size());
    std::iota(order.begin(), order.end(), 0U);
    if (site.rules.precedence == Precedence::upstream_tree_order) sort_as_upstream_tree(order, site.areas.boxes, 0);
    return order;
}

BoxTree tree_of(const Site& site, const std::vector<std::uint32_t>& order) {
    if (site.rules.precedence == Precedence::file_order) return BoxTree(site.areas.boxes);
    std::vector<Box3> boxes;
    boxes.reserve(order.size());
    for (const std::uint32_t area : order) boxes.push_back(site.areas.boxes[area]);
    return BoxTree(boxes);
}

LegRange part_within(const Box3& box, const Vec3& from, const Vec3& to) {
    LegRange range;
    for (int axis = 0; axis < 3; ++axis) {
        range.keep_where_positive(from[axis] - box.low[axis], to[axis] - box.low[axis]);
        range.keep_where_positive(box.high[axis] - from[axis], box.high[axis] - to[axis]);
    }
    return range;
}

/// By any rules: they differ about the faces through the high corner.
bool is_well_within(const Box3& inner, const Box3& outer) {
    return glm::all(glm::lessThanEqual(outer.low, inner.low)) && glm::all(glm::lessThan(inner.high, outer.high));
}

/// Sets `areas` to `area` for the points that its box holds.
DIORAMA_FOR_EACH_PROCESSOR
void mark_points_in(Box3 box, double area, const Rules& rules, VectorColumns<const double> points, std::size_t count,
                    double* __restrict areas) {
    const Vec3 probe_m = rules.probe_m;
    const bool has_far_faces = rules.far_faces == FarFaces::inside;
    for (std::size_t row = 0; row < count; ++row) {
        // Upstream grows the point, not the area, and the two round differently.
        const Vec3 past_low = points[row] + probe_m - box.low;
        const Vec3 short_of_high = box.high - (points[row] - probe_m);
        const double least_short = std::min({short_of_high.x, short_of_high.y, short_of_high.z});
        const double if_past_low = (has_far_faces ? least_short >= 0 : least_short > 0) ? area : areas[row];
        areas[row] = std::min({past_low.x, past_low.y, past_low.z}) >= 0 ? if_past_low : areas[row];
    }
}

} // namespace

struct AreaIndex::Candidate {
    std::uint32_t rank = 0;
    const Box3* box = nullptr; ///< The tree's own, which the search has just brought into the cache.
};

AreaIndex::AreaIndex(const Site& site) : site_(site), by_rank_(by_precedence(site)), tree_(tree_of(site, by_rank_)) {}

Box3 AreaIndex::reach_of(std::uint32_t area) const {
    const Box3& box = site_.areas.boxes[area];
    return {box.low - site_.rules.probe_m, box.high + site_.rules.probe_m};
}

bool AreaIndex::holds(std::uint32_t area, const Vec3& point) const {
    double holder = missing;
    mark_points_in(site_.areas.boxes[area], area, site_.rules, {&point.x, &point.y, &point.z}, 1, &holder);
    return !std::isnan(holder);
}

template <class IsMet>
bool AreaIndex::gather(const Box3& box, const IsMet& is_met, std::size_t most, std::vector<Candidate>& areas) const {
    const Box3 reach{box.low - site_.rules.probe_m, box.high + site_.rules.probe_m};
    areas.clear();
    std::uint32_t end = none; // an area that holds the whole box leaves no room for later ones
    tree_.search_first([&](const Box3& node) { return node.overlaps(reach) && is_met(node); },
                       [&](std::uint32_t rank, const Box3& area) {
                           areas.push_back({rank, &area});
                           if (is_well_within(box, area)) end = rank + 1;
                           return areas.size() <= most ? end : 0;
                       });
    if (areas.size() > most) return false;
    std::erase_if(areas, [&](const Candidate& area) { return area.rank >= end; });
    std::ranges::sort(areas, {}, &Candidate::rank);
    return true;
}

void AreaIndex::find(std::span<const Pose> poses, std::span<double> areas) const {
    std::vector<Candidate> candidates;
    for_each_run(poses, [&](const Run& run) {
        const auto any = [](const Box3&) { return true; };
        if (!gather(run.box, any, run.single() ? SIZE_MAX : most_area_candidates, candidates)) return false;
        std::ranges::reverse(candidates); // so that the first is the last to mark its points
        for (const auto& [rank, box] : candidates)
            mark_points_in(*box, by_rank_[rank], site_.rules, run.points, run.size(), &areas[run.begin]);
        return true;
    });
}

void AreaIndex::find_resting(std::span<const Pose> poses, double depth_m, std::span<double> areas) const {
    for (std::size_t row = 0; row < poses.size(); ++row) {
        for (const double ground_m : {std::min(bounds().low.z, 0.0), 0.0}) {
            const Vec3& point = poses[row].position;
            if (!std::isnan(areas[row]) || !(point.z < ground_m && point.z >= ground_m - depth_m)) continue;
            const Pose resting{.position = {Vec2(point), ground_m}};
            find({&resting, 1}, areas.subspan(row, 1));
        }
    }
}

void AreaIndex::mark_legs(const Poses& poses, double depth_m, std::vector<LegMark>& marks) const {
    std::vector<Candidate> candidates;
    for_each_run(poses.list, [&](const Run& run) {
        Box3 swept = swept_by(run, poses);
        if (swept.low.z < 0) swept.high.z += depth_m;
        const auto is_on_leg = [&](const Box3& node) {
            const Box3 reach{node.low - site_.rules.probe_m - Vec3(0, 0, depth_m), node.high + site_.rules.probe_m};
            return !run.single() || !part_within(reach, poses.leg_start(run.begin), run.box.low).empty();
        };
        if (!gather(swept, is_on_leg, run.single() ? SIZE_MAX : most_area_candidates, candidates)) return false;
        for (const Candidate& area : candidates) {
            const Box3 box = reach_of(by_rank_[area.rank]);
            const Box3 deeper{box.low - Vec3(0, 0, depth_m), box.high};
            for (std::size_t row = run.begin; row < run.end; ++row) {
                const Vec3& from = poses.leg_start(row);
                const Vec3& to = poses.list[row].position;
                mark_ends(row, part_within(box, from, to), marks);
                if (std::min(from.z, to.z) < 0 && box.low.z <= 0) mark_ends(row, part_within(deeper, from, to), marks);
            }
        }
        return true;
    });
}

std::vector<std::uint32_t> AreaIndex::all_holding(const Vec3& point) const {
    std::vector<std::uint32_t> areas;
    for (const std::uint32_t area : by_rank_)
        if (holds(area, point)) areas.push_back(area);
    return areas;
}

std::uint32_t AreaIndex::winner_at(const Vec3& point) const {
    const Pose pose{.position = point};
    double area = missing;
    find({&pose, 1}, {&area, 1});
    return index_in(area);
}

/// Tries the middle of what is left of the area, and cuts away the area that wins there.
bool AreaIndex::is_hidden(std::uint32_t area) const {
    constexpr double sliver_m = 1e-6;
    for (std::vector<Box3> left{reach_of(area)}; !left.empty();) {
        Box3 part = left.back();
        left.pop_back();
        const std::uint32_t holder = winner_at(part.centre());
        if (holder == none) continue;
        if (holder == area) return false;
        const Box3 winner = reach_of(holder);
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

std::uint32_t AreaIndex::hider_on_leg(std::uint32_t area, const Vec3& from, const Vec3& to) const {
    const Box3& box = site_.areas.boxes[area];
    constexpr double sliver_m = 1e-6;
    const LegRange within = part_within(box.grown(-sliver_m), from, to);
    const std::uint32_t winner =
        within.empty() ? none : winner_at(point_on_leg(from, to, (within.first + within.last) / 2));
    if (winner == none) return none;
    const Box3& other = site_.areas.boxes[winner];
    return box.contains(other.low) && box.contains(other.high) ? none : winner;
}

std::uint32_t AreaIndex::nearest(const Vec3& point) const {
    std::pair best{std::numeric_limits<double>::infinity(), none};
    tree_.search_near(point, best.first, [&](std::uint32_t rank) {
        best = std::min(best, {site_.areas.boxes[by_rank_[rank]].distance_squared(point), by_rank_[rank]});
        return best.first;
    });
    return best.second;
}

} // namespace diorama::envsim
