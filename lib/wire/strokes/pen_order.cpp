#include "wire/strokes/pen_order.hpp"

#include "wire/strokes/point_set.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

/// A polyline on the pen's tour.
struct Visit {
    glm::vec2 from;
    glm::vec2 to;
    std::uint32_t start = 0; ///< Twice its number, plus 1 if it is drawn backwards.
};

/// Always on to the nearest end of a polyline that is not yet drawn.
std::vector<Visit> nearest_first(const std::vector<Polyline>& polylines, glm::vec2 pen) {
    std::vector<glm::vec2> ends;
    ends.reserve(2 * polylines.size());
    for (const Polyline& line : polylines) ends.insert(ends.end(), {line.front(), line.back()});
    PointSet left(ends);
    std::vector<Visit> tour;
    tour.reserve(polylines.size());
    while (const std::optional<std::uint32_t> end = left.nearest(pen)) {
        left.remove(*end);
        left.remove(*end ^ 1);
        pen = ends[*end ^ 1];
        tour.push_back({ends[*end], pen, *end});
    }
    return tour;
}

/// Draws a run of the tour backwards wherever that shortens the two moves at its ends (2-opt; Croes, 1958). The longer
/// a move, the further back and ahead a partner is looked for, so the time is in proportion to the number of moves.
void reverse_runs(std::vector<Visit>& tour) {
    constexpr float partners_of_a_mean_move = 24;
    const auto move = [&](std::size_t to) { return glm::distance(tour[to - 1].to, tour[to].from); };
    double travel = 0;
    for (std::size_t at = 1; at < tour.size(); ++at) travel += move(at);
    if (!(travel > 0)) return;
    const double partners_per_px = partners_of_a_mean_move * static_cast<double>(tour.size()) / travel;
    for (std::size_t at = 1; at < tour.size(); ++at) {
        const float length = move(at);
        const auto reach = static_cast<std::size_t>(length * partners_per_px) + 1;
        float best_gain = 0;
        std::size_t best = at;
        for (std::size_t other = at > reach ? at - reach : 1; other < std::min(at + reach + 1, tour.size()); ++other) {
            const float ends = length_squared(tour[at - 1].to - tour[other - 1].to);
            const float starts = length_squared(tour[at].from - tour[other].from);
            if (std::min(ends, starts) >= length * length || other == at) continue;
            const float gain = length + move(other) - std::sqrt(ends) - std::sqrt(starts);
            if (gain <= best_gain) continue;
            best_gain = gain;
            best = other;
        }
        const std::span<Visit> run(&tour[std::min(at, best)], &tour[std::max(at, best)]);
        std::ranges::reverse(run);
        for (Visit& visit : run) visit = {visit.to, visit.from, visit.start ^ 1};
    }
}

} // namespace

std::vector<Polyline> order_for_pen(std::vector<Polyline> polylines, glm::vec2 pen, float gap_px) {
    std::vector<Visit> tour = nearest_first(polylines, pen);
    for (int pass = 0; pass < 2; ++pass) reverse_runs(tour);
    std::vector<Polyline> ordered;
    ordered.reserve(polylines.size());
    for (const Visit& visit : tour) {
        Polyline& line = polylines[visit.start / 2];
        if (visit.start % 2 == 1) std::ranges::reverse(line);
        if (!ordered.empty() && glm::distance(ordered.back().back(), line.front()) < gap_px)
            ordered.back().insert(ordered.back().end(), line.begin(), line.end());
        else
            ordered.push_back(std::move(line));
    }
    return ordered;
}

} // namespace diorama::wire
