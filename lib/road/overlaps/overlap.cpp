#include "road/overlaps/overlap.hpp"

#include "base/maths.hpp"
#include "geometry/crossings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace diorama::road {
namespace {

/// A short piece of road: a rectangle in plan, and the heights that its surface spans.
struct Slab {
    Vec2 centre{};
    Vec2 ahead{}; ///< A unit vector.
    Vec2 half_size{};
    double bottom = 0;
    double top = 0;

    /// Half of its extent along a unit vector.
    [[nodiscard]] double reach_along(Vec2 axis) const {
        return half_size.x * std::abs(glm::dot(ahead, axis)) + half_size.y * std::abs(cross(ahead, axis));
    }
};

/// It reaches a whole `step` each way, so that neighbours leave no gap on the outside of a bend.
Slab slab_at(const Centerline& line, double distance, double step, double overhang) {
    const Station station = line.at(distance);
    const Vec2 ahead = unit_or(Vec2(line.chord(line.segment_at(distance))), Vec2{1, 0});
    const double tilt = (std::max(station.left, station.right) + overhang) * std::abs(maths::sin(station.bank_rad));
    const auto [bottom, top] =
        std::minmax({station.position.z, line.at(distance - step).position.z, line.at(distance + step).position.z});
    return {.centre = Vec2(station.position) + perpendicular(ahead) * ((station.left - station.right) / 2.0),
            .ahead = ahead,
            .half_size = {step, station.width() / 2 + overhang},
            .bottom = bottom - tilt,
            .top = top + tilt};
}

bool overlap_in_plan(const Slab& a, const Slab& b) {
    const auto separates = [&](Vec2 axis) {
        return std::abs(glm::dot(b.centre - a.centre, axis)) > a.reach_along(axis) + b.reach_along(axis);
    };
    return std::ranges::none_of(std::array{a.ahead, perpendicular(a.ahead), b.ahead, perpendicular(b.ahead)},
                                separates);
}

} // namespace

std::vector<RoadCrossing> find_crossings(const Centerline& line) {
    std::vector<Vec2> plan(line.size());
    std::ranges::transform(line.stations, plan.begin(), [](const Station& station) { return Vec2(station.position); });
    const auto station_at = [&](const PathSpot& spot) {
        return between(line.stations[spot.segment], line.stations[line.next(spot.segment)], spot.share);
    };
    std::vector<RoadCrossing> crossings;
    for (const Crossing& crossing : self_crossings(plan, line.closed)) {
        const RoadCrossing passes{station_at(crossing.first), station_at(crossing.second)};
        // A vertical stretch is one point of the plan, which the segments before and after it share.
        const auto moves = [&](const Vec2& point) { return point != crossing.position; };
        if (std::any_of(&plan[crossing.first.segment + 1], &plan[crossing.second.segment], moves))
            crossings.push_back(passes);
    }
    return crossings;
}

std::array<OverlappingRoad, 2> measure_overlap(const Centerline& line, const RoadCrossing& crossing, double overhang) {
    constexpr double steps_in_a_width = 8;
    constexpr std::size_t most_pairs = 20'000; // a crossing at a quarter of a degree; beyond, the roads run together
    const double step = std::min(crossing[0].width(), crossing[1].width()) / steps_in_a_width;
    std::array<OverlappingRoad, 2> roads;
    for (const std::size_t k : {0U, 1U})
        roads[k] = {crossing[k].distance, crossing[k].distance, std::numeric_limits<double>::infinity()};

    // A flood fill over the pairs of slabs, one of each road, counted in steps from the crossing.
    using Pair = std::array<int, 2>;
    std::vector<Pair> queue{{0, 0}};
    std::set<Pair> seen{{0, 0}};
    for (std::size_t i = 0; i < queue.size() && i < most_pairs; ++i) {
        const Pair pair = queue[i];
        const std::array distances{crossing[0].distance + pair[0] * step, crossing[1].distance + pair[1] * step};
        if (!line.closed && std::ranges::any_of(distances, [&](double at) { return at != line.wrapped(at); })) continue;
        const std::array slabs{slab_at(line, distances[0], step, overhang),
                               slab_at(line, distances[1], step, overhang)};
        if (!overlap_in_plan(slabs[0], slabs[1])) continue;
        for (const std::size_t k : {0U, 1U}) {
            roads[k] = {std::min(roads[k].begin, distances[k] - step), std::max(roads[k].end, distances[k] + step),
                        std::min(roads[k].headroom, slabs[k].bottom - slabs[1 - k].top)};
        }
        for (const int first : {-1, 0, 1})
            for (const int second : {-1, 0, 1})
                if (const Pair near{pair[0] + first, pair[1] + second}; seen.insert(near).second) queue.push_back(near);
    }
    if (queue.size() > most_pairs)
        for (OverlappingRoad& road : roads) road = {0, line.length, road.headroom};
    return roads;
}

} // namespace diorama::road
