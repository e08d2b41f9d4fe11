#include "extract/scribbles.hpp"

#include "extract/measures.hpp"
#include "extract/point_index.hpp"
#include "geometry/polyline.hpp"

namespace diorama::extract {
namespace {

/// Lengths are counted in points, of which there are two to a width.
constexpr std::size_t steps_in_width = 2;
constexpr std::size_t longest_scribble = 40 * steps_in_width;
constexpr std::size_t run_up = 2 * steps_in_width;

bool stays_on_ink(const Bitmap& mask, Vec2 from, Vec2 to) {
    const int steps = static_cast<int>(glm::distance(from, to)) + 1;
    for (int step = 0; step <= steps; ++step)
        if (!covers(mask, glm::mix(from, to, static_cast<double>(step) / steps))) return false;
    return true;
}

/// The last point that the line could reach straight on from `from`, saving half the way, or a little of it without
/// leaving the ink; else `from` itself.
std::size_t end_of_scribble(const std::vector<Vec2>& points, std::size_t from, const Bitmap& mask, double width) {
    constexpr double least_detour_on_ink = 1.1;
    constexpr double widest_jump = 5; // widths
    constexpr double most_squared_turns = 0.5;
    const Vec2 before = direction(points[from - run_up], points[from]);
    for (std::size_t to = std::min(from + longest_scribble, points.size() - 1 - run_up); to > from; --to) {
        const double jump = glm::distance(points[from], points[to]) / width;
        const double way = static_cast<double>(to - from) / steps_in_width;
        if (jump > widest_jump || way < least_detour_on_ink * jump) continue;
        if (way < 2 * jump && !stays_on_ink(mask, points[from], points[to])) continue;
        const Vec2 across = direction(points[from], points[to]);
        if (squared_turn(before, across) + squared_turn(across, direction(points[to], points[to + run_up])) <
            most_squared_turns)
            return to;
    }
    return from;
}

} // namespace

std::vector<Vec2> without_scribbles(std::vector<Vec2> points, bool closed, const std::vector<Vec2>& doubts,
                                    const Bitmap& mask, double width) {
    if (doubts.empty()) return points;
    const PointIndex index(doubts);
    const auto from_doubt = [&](Vec2 at) { return glm::distance(at, doubts[index.nearest(at, 1)[0]]); };
    points = resample(points, closed, width / steps_in_width);
    if (closed) std::ranges::rotate(points, std::ranges::max_element(points, {}, from_doubt));

    std::vector<Vec2> kept;
    for (std::size_t at = 0; at < points.size(); ++at) {
        kept.push_back(points[at]);
        if (at < run_up || at + run_up >= points.size() || from_doubt(points[at]) > 4 * width) continue;
        at = std::max(end_of_scribble(points, at, mask, width), at + 1) - 1;
    }
    return kept;
}

} // namespace diorama::extract
