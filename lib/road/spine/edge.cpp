#include "road/spine/edge.hpp"

#include "base/maths.hpp"
#include "geometry/crossings.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

namespace diorama::road {
namespace {

/// Convex, with enough to spare that rounding the coordinates cannot turn a triangle over.
bool is_sound(Vec2 centre_from, Vec2 centre_to, Vec2 edge_to, Vec2 edge_from) {
    constexpr double least_sine = 0.02;
    constexpr double least_advance = 0.01;
    const std::array sides{centre_to - centre_from, edge_to - centre_to, edge_from - edge_to, centre_from - edge_from};
    if (length_squared(sides[2]) < maths::square(least_advance) * length_squared(sides[0])) return false;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Vec2 next = sides[(i + 1) % sides.size()];
        const double area = cross(sides[i], next);
        if (area <= 0 || area * area < maths::square(least_sine) * length_squared(sides[i]) * length_squared(next))
            return false;
    }
    return true;
}

/// A stretch of road laid out in a plane.
struct Stretch {
    std::span<const Joint> joints;
    std::vector<Vec2> centres;
    std::vector<Vec2> mitres; ///< To the plain edge, for a reach of 1.
    std::vector<double> distances;

    /// Whether the road is sound from one station to another.
    [[nodiscard]] bool is_sound_between(std::size_t first, std::size_t last, const std::vector<Vec2>& edge) const {
        while (first < last && is_sound(centres[first], centres[first + 1], edge[first + 1], edge[first])) ++first;
        return first == last;
    }

    /// How far station `i` lies from `first` to `last`, from 0 to 1.
    [[nodiscard]] double share(std::size_t i, std::size_t first, std::size_t last) const {
        return (distances[i] - distances[first]) / (distances[last] - distances[first]);
    }
};

Stretch lay_out(std::span<const Joint> joints) {
    Stretch stretch{.joints = joints};
    Vec2 centre{0};
    Vec2 heading{1, 0};
    for (const Joint& joint : joints) {
        const Vec2 ahead = heading + joint.turn * perpendicular(heading);
        stretch.centres.push_back(centre);
        stretch.mitres.push_back(perpendicular(ahead));
        heading = glm::normalize(ahead + joint.turn * perpendicular(ahead));
        centre += joint.length * heading;
    }
    stretch.distances = distances_along(stretch.centres, false);
    return stretch;
}

/// A loop of the plain edge that is cut off. Its stations fan out from the corner that is left.
struct Cut {
    Vec2 corner{};
    std::size_t first = 0; ///< The stations of the loop.
    std::size_t last = 0;
    std::size_t apex = 0; ///< The one that keeps the corner.
};

/// The cut at a crossing of the edge, if the loop is a fold rather than a piece of ground that the road runs round.
std::optional<Cut> cut_at(const Crossing& crossing, const Stretch& stretch, const std::vector<Vec2>& edge) {
    constexpr double rounding = 1e-7;
    Cut cut{crossing.position, crossing.first.segment + 1, crossing.second.segment, 0};
    const Vec2 in = glm::normalize(edge[cut.first] - edge[cut.first - 1]);
    const Vec2 out = glm::normalize(edge[cut.last + 1] - edge[cut.last]);
    if (!(cross(in, out) > rounding)) return std::nullopt;

    const std::vector<Vec2>& centres = stretch.centres;
    // The narrowest place sets the range, so that narrowing does away in the end with any cut that does not work.
    const double span = stretch.distances[cut.last] - stretch.distances[cut.first];
    double loop_area = 0;
    for (std::size_t i = cut.first - 1; i <= cut.last; ++i) {
        const bool sees_corner = cross(centres[i + 1] - centres[i], cut.corner - centres[i]) > 0;
        if (!sees_corner || maths::square(span / (2 * repair_range)) > length_squared(edge[i] - centres[i]))
            return std::nullopt;
        loop_area += cross(edge[i] - cut.corner, edge[i + 1] - cut.corner);
    }
    if (loop_area > rounding * span * span) return std::nullopt;

    const auto skew = [&](std::size_t i) {
        return std::abs(glm::dot(glm::normalize(centres[i] - cut.corner), in + out));
    };
    cut.apex = cut.first;
    for (std::size_t i = cut.first; i <= cut.last; ++i)
        if (skew(i) < skew(cut.apex)) cut.apex = i;
    return cut;
}

/// The outermost loops, in order.
std::vector<Cut> find_cuts(const Stretch& stretch, const std::vector<Vec2>& edge) {
    std::vector<Cut> cuts;
    PathSpot resumed;
    for (const Crossing& crossing : self_crossings(edge, false)) {
        if (std::pair(crossing.first.segment, crossing.first.share) < std::pair(resumed.segment, resumed.share))
            continue;
        if (const auto cut = cut_at(crossing, stretch, edge)) {
            cuts.push_back(*cut);
            resumed = crossing.second;
        }
    }
    return cuts;
}

/// The stations whose edge points may slide, to make room for those of a cut: all near it but its apex.
std::vector<bool> sliding_stations(const Stretch& stretch, const std::vector<Cut>& cuts) {
    constexpr double outer_corner = -0.2; // a turn of 23 degrees, which sliding would visibly cut
    const std::vector<double>& distances = stretch.distances;
    std::vector<bool> slides(distances.size());
    for (const Cut& cut : cuts) {
        const double margin = (distances[cut.last] - distances[cut.first]) / 4;
        const auto is_near = [&](std::size_t i, std::size_t end) {
            const bool is_next = i + 1 == end || i == end + 1;
            return (is_next || std::abs(distances[i] - distances[end]) < margin) &&
                   stretch.joints[i].turn > outer_corner;
        };
        for (std::size_t i = cut.first; i <= cut.last; ++i) slides[i] = true;
        for (std::size_t i = cut.first - 1; i > 0 && is_near(i, cut.first); --i) slides[i] = true;
        for (std::size_t i = cut.last + 1; i + 1 < slides.size() && is_near(i, cut.last); ++i) slides[i] = true;
    }
    for (const Cut& cut : cuts) slides[cut.apex] = false;
    return slides;
}

/// Slides the edge points between two stations along the edge, as near as it can to the spacing of the stations
/// themselves. Returns whether the road is sound there.
bool spread(const Stretch& stretch, std::vector<Vec2>& edge, std::size_t first, std::size_t last) {
    if (last == first + 1) return stretch.is_sound_between(first, last, edge);
    const std::vector<Vec2> path(&edge[first], &edge[last] + 1);
    const std::vector<double> along = distances_along(path, false);
    for (const double evenness : {1.0, 0.5, 0.2, 0.05}) {
        for (std::size_t i = first + 1; i < last; ++i) {
            const double even = along.back() * stretch.share(i, first, last);
            edge[i] = point_along(path, along, glm::mix(along[i - first], even, evenness));
        }
        if (stretch.is_sound_between(first, last, edge)) return true;
    }
    return false;
}

/// Where the width changes in a tight bend, the edge zigzags without crossing itself. This replaces it, round the
/// stations `first` to `last`, by the shortest straight piece that makes the road sound and takes little from it.
void straighten(const Stretch& stretch, std::vector<Vec2>& edge, std::size_t first, std::size_t last) {
    constexpr double least_kept = 0.9;
    const double reach = stretch.joints[first].reach;
    const Vec2 faulty{stretch.distances[first], stretch.distances[last]};
    for (const double margin : {0.05, 0.1, 0.2, 0.4, 0.8}) { // in reaches
        while (first > 0 && stretch.distances[first] > faulty.x - margin * reach) --first;
        while (last + 1 < edge.size() && stretch.distances[last] < faulty.y + margin * reach) ++last;
        const auto on_line = [&](std::size_t i) {
            return glm::mix(edge[first], edge[last], stretch.share(i, first, last));
        };
        const auto suits = [&](std::size_t i) {
            return glm::distance(on_line(i), stretch.centres[i]) > least_kept * stretch.joints[i].reach &&
                   is_sound(stretch.centres[i], stretch.centres[i + 1], on_line(i + 1), on_line(i));
        };
        std::size_t suited = first;
        while (suited < last && suits(suited)) ++suited;
        if (suited < last) continue;
        for (std::size_t i = first + 1; i < last; ++i) edge[i] = on_line(i);
        return;
    }
}

void straighten_faults(const Stretch& stretch, std::vector<Vec2>& edge) {
    for (std::size_t first = 0; first + 1 < edge.size();) {
        std::size_t last = first;
        while (last + 1 < edge.size() && !stretch.is_sound_between(last, last + 1, edge)) ++last;
        if (last > first) straighten(stretch, edge, first, last);
        first = last + 1;
    }
}

/// Cuts the loops off a plain `edge`. Returns the stations at which it still reaches too far.
std::vector<std::size_t> cut_loops(const Stretch& stretch, std::vector<Vec2>& edge) {
    const std::vector<Vec2> plain = edge;
    const std::vector<Cut> cuts = find_cuts(stretch, plain);
    for (const Cut& cut : cuts) std::fill(&edge[cut.first], &edge[cut.last] + 1, cut.corner);
    const std::vector<bool> slides = sliding_stations(stretch, cuts);
    std::vector<std::pair<std::size_t, std::size_t>> faults;
    for (std::size_t first = 0, last = 1; last < edge.size(); first = last++) {
        while (slides[last]) ++last;
        if (!spread(stretch, edge, first, last)) faults.emplace_back(first, last);
    }
    if (!faults.empty()) straighten_faults(stretch, edge);

    std::vector<std::size_t> too_far;
    for (const auto& [first, last] : faults) {
        if (stretch.is_sound_between(first, last, edge)) continue;
        const bool plain_is_sound = stretch.is_sound_between(first, last, plain);
        for (std::size_t i = first; i < last; ++i)
            if (plain_is_sound || !stretch.is_sound_between(i, i + 1, plain)) too_far.insert(too_far.end(), {i, i + 1});
    }
    too_far.erase(std::unique(too_far.begin(), too_far.end()), too_far.end());
    return too_far;
}

/// Lets the road narrow gradually towards each narrow place.
void taper(std::vector<double>& kept, const Stretch& stretch) {
    constexpr double slope = 0.4;
    const auto limit = [&](std::size_t i, std::size_t neighbour) {
        const double run = std::abs(stretch.distances[i] - stretch.distances[neighbour]);
        kept[i] = std::min(kept[i], kept[neighbour] + slope * run / stretch.joints[i].reach);
    };
    for (std::size_t i = 1; i < kept.size(); ++i) limit(i, i - 1);
    for (std::size_t i = kept.size() - 1; i > 0; --i) limit(i - 1, i);
}

UnfoldedEdge describe(const Stretch& stretch, const std::vector<Vec2>& edge, const std::vector<double>& kept) {
    UnfoldedEdge result{.shortest_step = std::numeric_limits<double>::infinity()};
    for (std::size_t i = 0; i < edge.size(); ++i) {
        const double reach = stretch.joints[i].reach;
        const Vec2 aside = glm::normalize(stretch.mitres[i]);
        const Vec2 arm = (edge[i] - stretch.centres[i]) / reach;
        result.points.push_back({.arm = {cross(arm, aside), glm::dot(arm, aside)},
                                 .kept = kept[i],
                                 .moved = edge[i] != stretch.centres[i] + reach * stretch.mitres[i]});
        if (i > 0) result.shortest_step = std::min(result.shortest_step, glm::distance(edge[i - 1], edge[i]));
    }
    // A mitre may already lie on the corner of its cut.
    std::vector<EdgePoint>& points = result.points;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) points[i].moved |= points[i - 1].moved && points[i + 1].moved;
    return result;
}

} // namespace

double edge_advance(const Joint& from, const Joint& to) {
    return from.length - from.reach * from.turn - to.reach * to.turn;
}

bool edge_folds(const Joint& from, const Joint& to) {
    return !is_sound({0, 0}, {from.length, 0}, {from.length - to.reach * to.turn, to.reach},
                     {from.reach * from.turn, from.reach});
}

UnfoldedEdge unfold_edge(std::span<const Joint> joints, bool ends_meet, double first_kept) {
    // A narrow enough road is sound without any cut, so this ends; the bound is for the sake of rounding alone.
    constexpr int most_rounds = 200;
    const Stretch stretch = lay_out(joints);
    std::vector<double> kept(joints.size(), 1);
    kept.front() = first_kept;
    if (first_kept < 1) taper(kept, stretch);
    std::vector<Vec2> edge(joints.size());
    double narrowing = 0.95; // gentle at first, and bolder each round
    for (int round = 0;; ++round) {
        for (std::size_t i = 0; i < edge.size(); ++i)
            edge[i] = stretch.centres[i] + kept[i] * joints[i].reach * stretch.mitres[i];
        const std::vector<std::size_t> too_far = cut_loops(stretch, edge);
        if (too_far.empty() || round == most_rounds) return describe(stretch, edge, kept);

        for (const std::size_t i : too_far) kept[i] *= narrowing;
        narrowing = std::max(0.7, narrowing - 0.02);
        taper(kept, stretch);
        if (ends_meet) {
            kept.front() = kept.back() = std::min(kept.front(), kept.back());
            taper(kept, stretch);
        }
    }
}

} // namespace diorama::road
