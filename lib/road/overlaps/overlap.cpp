#include "road/overlaps/overlap.hpp"

#include "base/maths.hpp"
#include "geometry/crossings.hpp"
#include "geometry/run_tree.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

/// A short piece of road: a rectangle in plan, and the heights that its surface spans.
struct Slab {
    Vec3 from{}; ///< On the centreline; it ends where the next starts.
    Vec2 centre{};
    Vec2 ahead{}; ///< A unit vector.
    Vec2 half_size{};
    double bottom = 0;
    double top = 0;
    bool is_looping = false;

    /// Half of its extent along a unit vector.
    [[nodiscard]] double reach_along(Vec2 axis) const {
        return half_size.x * std::abs(glm::dot(ahead, axis)) + half_size.y * std::abs(cross(ahead, axis));
    }

    [[nodiscard]] Box3 box() const {
        const Vec2 reach{reach_along({1, 0}), reach_along({0, 1})};
        return {Vec3(centre - reach, bottom), Vec3(centre + reach, top)};
    }
};

bool overlap_in_plan(const Slab& a, const Slab& b) {
    const auto separates = [&](Vec2 axis) {
        return std::abs(glm::dot(b.centre - a.centre, axis)) > a.reach_along(axis) + b.reach_along(axis);
    };
    return !separates(a.ahead) && !separates(perpendicular(a.ahead)) && !separates(b.ahead) &&
           !separates(perpendicular(b.ahead));
}

/// `count` slabs of equal length, and one more that only marks the end.
std::vector<Slab> slabs_of(const Centerline& line, std::size_t count, double overhang) {
    std::vector<Slab> slabs;
    slabs.reserve(count + 1);
    Station from = line.stations.front();
    for (std::size_t k = 1, segment = 0; k <= count; ++k) {
        const double distance = line.length * static_cast<double>(k) / static_cast<double>(count);
        const std::size_t first_inside = segment + 1;
        while (segment + 1 < line.segments() && line.stations[segment + 1].distance < distance) ++segment;
        const double start = line.stations[segment].distance;
        const double run = (segment + 1 < line.size() ? line.stations[segment + 1].distance : line.length) - start;
        const Station to =
            between(line.stations[segment], line.stations[line.next(segment)], run > 0 ? (distance - start) / run : 0);

        const Vec2 chord = to.position - from.position;
        Slab slab{.from = from.position,
                  .ahead = unit_or(chord, Vec2{1, 0}),
                  .bottom = from.position.z,
                  .top = from.position.z,
                  .is_looping = from.attitude != Attitude::level};
        Box2 aside; // x is along the slab, and y to its left
        const auto include = [&](const Station& station) {
            const Vec2 offset = station.position - from.position;
            const Vec2 middle{glm::dot(slab.ahead, offset), cross(slab.ahead, offset)};
            aside.add(Box2{middle - Vec2{0, station.right + overhang}, middle + Vec2{0, station.left + overhang}});
            const double tilt = station.bank_rad == 0 ? 0
                                                      : (std::max(station.left, station.right) + overhang) *
                                                            std::abs(maths::sin(station.bank_rad));
            slab.bottom = std::min(slab.bottom, station.position.z - tilt);
            slab.top = std::max(slab.top, station.position.z + tilt);
        };
        include(from);
        include(to);
        for (std::size_t i = first_inside; i <= segment; ++i) include(line.stations[i]);
        slab.centre =
            Vec2(from.position) + aside.centre().x * slab.ahead + aside.centre().y * perpendicular(slab.ahead);
        slab.half_size = aside.size() / 2.0;
        slabs.push_back(slab);
        from = to;
    }
    // Neighbours must leave no gap on the outside of a bend.
    for (std::size_t k = 0; k < count; ++k) {
        const auto turn_to = [&](std::size_t other) { return length_squared(slabs[k].ahead - slabs[other].ahead); };
        const double turn = std::sqrt(std::max(turn_to(k > 0 ? k - 1 : k), turn_to(k + 1 < count ? k + 1 : k)));
        slabs[k].half_size.x += slabs[k].half_size.y * std::min(1.0, turn);
    }
    slabs.push_back({.from = from.position});
    return slabs;
}

/// Compares each slab with the later ones, and joins the pairs that are neighbours on both stretches.
class OverlapFinder {
public:
    OverlapFinder(const Centerline& line, const OverlapSearch& search, std::size_t count)
        : line_(line), search_(search), count_(count), step_(line.length / static_cast<double>(count)),
          slabs_(slabs_of(line, count, search.overhang)), tree_(count, [&](std::size_t k) { return slabs_[k].box(); }) {
    }

    Overlaps run() && {
        // Up to this many slabs may lie on a run of them: about ten passes of the road.
        const auto most_candidates = static_cast<std::size_t>(10 * (2 * tree_.run_size + 2 * search_.steps_in_a_width));
        constexpr std::size_t most_overlaps = 20'000;
        std::vector<std::size_t> candidates;
        for (std::size_t first = 0; first < count_; first += tree_.run_size) {
            const Box3 run = within_reach(tree_.box_of_run(first));
            candidates.clear();
            tree_.search(run, first + own_slabs(first), [&](std::size_t j) {
                if (slabs_[j].box().overlaps(run)) candidates.push_back(j);
                return true;
            });
            std::size_t pairs = 0;
            for (std::size_t i = first; i < std::min(first + tree_.run_size, count_) && !candidates.empty(); ++i)
                pairs += compare(i, candidates);
            const bool is_pile = std::isfinite(search_.within_height) && pairs > 2 * most_candidates;
            pairs_ += pairs;
            if (is_pile || pairs_ > 50 * count_ + 1'000'000 || found_.size() > most_overlaps)
                return std::move(*this).result(true);
        }
        return std::move(*this).result(false);
    }

private:
    struct Found {
        Overlap overlap;
        std::array<std::size_t, 2> nearest{};
        double nearest_squared = std::numeric_limits<double>::infinity();
    };

    /// The later slabs `first` to `last` that lie on the slab `slab`.
    struct Row {
        std::size_t slab = 0;
        std::size_t first = 0;
        std::size_t last = 0;
        std::size_t found = 0;
    };

    [[nodiscard]] Box3 within_reach(const Box3& box) const {
        return {box.low - Vec3{0, 0, search_.within_height}, box.high + Vec3{0, 0, search_.within_height}};
    }

    /// How many slabs from `i` on are the same stretch. A fold among those is a tight bend, which the edges repair.
    [[nodiscard]] std::size_t own_slabs(std::size_t i) const {
        constexpr double own_widths = 2;
        return 2 + static_cast<std::size_t>(
                       std::min(own_widths * 2 * slabs_[i].half_size.y / step_, static_cast<double>(count_)));
    }

    [[nodiscard]] Vec3 middle(std::size_t k) const { return (slabs_[k].from + slabs_[k + 1].from) / 2.0; }

    [[nodiscard]] bool touch(std::size_t i, std::size_t j) const {
        const Slab& a = slabs_[i];
        const Slab& b = slabs_[j];
        if (std::max(a.bottom - b.top, b.bottom - a.top) > search_.within_height) return false;
        if (search_.skips_loops && (a.is_looping || b.is_looping)) return false;
        if (!overlap_in_plan(a, b)) return false;
        return !search_.is_round ||
               distance_to_segment(middle(i), b.from, slabs_[j + 1].from) < search_.within_height + step_ / 4;
    }

    /// Returns how many of the candidates lie on the slab `i`.
    std::size_t compare(std::size_t i, const std::vector<std::size_t>& candidates) {
        std::erase_if(rows_, [&](const Row& row) { return row.slab + 2 < i; });
        const std::size_t own = own_slabs(i);
        const std::size_t old_rows = rows_.size();
        std::size_t pairs = 0;
        for (const std::size_t j : candidates) {
            if (j < i + own || (line_.closed && j + own > i + count_) || !touch(i, j)) continue;
            if (rows_.size() == old_rows || rows_.back().last + 2 < j) rows_.push_back({i, j});
            rows_.back().last = j;
            ++pairs;
        }
        for (std::size_t k = old_rows; k < rows_.size(); ++k) {
            Row& row = rows_[k];
            const auto old_end = rows_.begin() + static_cast<std::ptrdiff_t>(old_rows);
            const auto before = std::find_if(rows_.begin(), old_end, [&](const Row& old) {
                return old.first <= row.last + 2 && row.first <= old.last + 2;
            });
            row.found = before != old_end ? before->found : found_.size();
            if (before == old_end) {
                constexpr double infinity = std::numeric_limits<double>::infinity();
                found_.push_back({.overlap = {.roads = {{{infinity, 0, infinity}, {infinity, 0, infinity}}}}});
            }
            for (std::size_t j = row.first; j <= row.last; ++j) add_pair(found_[row.found], {i, j});
        }
        return pairs;
    }

    void add_pair(Found& found, std::array<std::size_t, 2> pair) const {
        Overlap& overlap = found.overlap;
        for (const std::size_t k : {0U, 1U}) {
            OverlappingRoad& road = overlap.roads[k];
            road = {std::min(road.begin, step_ * static_cast<double>(pair[k])),
                    std::max(road.end, step_ * static_cast<double>(pair[k] + 1)),
                    std::min(road.headroom, slabs_[pair[k]].bottom - slabs_[pair[1 - k]].top)};
        }
        const auto [i, j] = pair;
        const Vec3 apart = middle(j) - middle(i);
        overlap.greatest_gap = std::max(overlap.greatest_gap, std::abs(apart.z));
        overlap.crosses =
            overlap.crosses || segments_cross(slabs_[i].from, slabs_[i + 1].from, slabs_[j].from, slabs_[j + 1].from);
        if (length_squared(Vec2(apart)) >= found.nearest_squared) return;
        found.nearest_squared = length_squared(Vec2(apart));
        found.nearest = pair;
    }

    Overlaps result(bool is_incomplete) && {
        Overlaps overlaps{.is_incomplete = is_incomplete};
        for (Found& found : found_) {
            for (const std::size_t k : {0U, 1U})
                found.overlap.place[k] = line_.at(step_ * (static_cast<double>(found.nearest[k]) + 0.5));
            overlaps.list.push_back(found.overlap);
        }
        if (line_.closed) link_across_seam(overlaps.list);
        return overlaps;
    }

    /// The two parts of an overlap at the seam cross if either does.
    void link_across_seam(std::vector<Overlap>& overlaps) const {
        for (Overlap& before : overlaps) {
            if (before.roads[1].end < line_.length - step_ / 2) continue;
            for (Overlap& after : overlaps) {
                if (after.roads[0].begin > 0) break;
                if (&after == &before || after.roads[1].begin > before.roads[0].end ||
                    before.roads[0].begin > after.roads[1].end)
                    continue;
                before.crosses = after.crosses = before.crosses || after.crosses;
                before.is_continued = true;
            }
        }
    }

    const Centerline& line_;
    const OverlapSearch& search_;
    std::size_t count_;
    double step_;
    std::vector<Slab> slabs_;
    RunTree<Vec3> tree_;
    std::vector<Row> rows_; ///< Of the last three slabs.
    std::vector<Found> found_;
    std::size_t pairs_ = 0;
};

} // namespace

std::vector<RoadCrossing> find_crossings(const Centerline& line, std::size_t most) {
    std::vector<Vec2> plan(line.size());
    std::ranges::transform(line.stations, plan.begin(), [](const Station& station) { return Vec2(station.position); });
    const auto station_at = [&](const PathSpot& spot) {
        return between(line.stations[spot.segment], line.stations[line.next(spot.segment)], spot.share);
    };
    std::vector<RoadCrossing> crossings;
    for (const Crossing& crossing : first_crossings(plan, line.closed, most)) {
        const RoadCrossing passes{station_at(crossing.first), station_at(crossing.second)};
        // A vertical stretch is one point of the plan, which the segments before and after it share.
        const auto moves = [&](const Vec2& point) { return point != crossing.position; };
        if (std::any_of(&plan[crossing.first.segment + 1], &plan[crossing.second.segment], moves))
            crossings.push_back(passes);
    }
    return crossings;
}

Overlaps find_overlaps(const Centerline& line, const OverlapSearch& search) {
    const double most =
        std::clamp(2.0 * static_cast<double>(line.size()), 2'500 * maths::square(search.steps_in_a_width), 1e6);
    const double count = std::min(std::ceil(search.steps_in_a_width * line.length / line.mean_width()), most);
    return OverlapFinder(line, search, static_cast<std::size_t>(count)).run();
}

} // namespace diorama::road
