#include "extract/output/heading.hpp"

#include "extract/measures.hpp"
#include "geometry/polyline.hpp"

namespace diorama::extract {
namespace {

std::size_t start_of_longest_straight(const Line& loop) {
    constexpr double straight_within_px = 1;
    std::vector<std::size_t> corners = simplify(loop.points, true, straight_within_px);
    corners.push_back(loop.points.size());
    std::size_t longest = 0;
    for (std::size_t side = 1; side + 1 < corners.size(); ++side)
        if (corners[side + 1] - corners[side] > corners[longest + 1] - corners[longest]) longest = side;
    return corners[longest];
}

bool runs_against(const Line& line, const std::vector<Vec2>& earlier) {
    constexpr std::size_t samples = 50;
    double agreement = 0;
    for (std::size_t index = 0; index < earlier.size(); index += earlier.size() / samples + 1)
        agreement += glm::dot(tangent_at(earlier, false, index),
                              tangent_at(line.points, line.closed, line.nearest(earlier[index])));
    return agreement < 0;
}

void head_loop(Line& loop, const Heading& heading) {
    // With y down, a positive area is clockwise.
    if (heading.earlier.empty() ? signed_area(loop.points) < 0 : runs_against(loop, heading.earlier)) loop.reverse();
    if (heading.start || !heading.earlier.empty()) {
        loop.begin_at(loop.nearest(heading.start ? *heading.start : heading.earlier.front()));
    } else {
        loop.begin_at(start_of_longest_straight(loop));
    }
    if (heading.goal && 2 * loop.nearest(*heading.goal) < loop.points.size()) loop.reverse();
}

/// Drops what lies before the start, if a goal shows that only a part is wanted.
void head_open_line(Line& line, const Heading& heading) {
    const auto first_half = [&](Vec2 place) { return 2 * line.nearest(place) < line.points.size(); };
    if (heading.start && heading.goal) {
        if (line.nearest(*heading.start) < line.nearest(*heading.goal)) line.reverse();
        line.end_at(std::max<std::size_t>(line.nearest(*heading.start), 1));
        line.reverse();
    } else if (heading.start || heading.goal) {
        if (heading.start ? !first_half(*heading.start) : first_half(*heading.goal)) line.reverse();
    } else if (heading.earlier.empty() ? length_squared(line.points.back()) < length_squared(line.points.front())
                                       : runs_against(line, heading.earlier)) {
        line.reverse();
    }
}

} // namespace

Line headed_line(const Trace& trace, const Heading& heading) {
    Line line = trace.line;
    if (line.closed && heading.closed == false && !heading.start && !heading.goal && trace.gaps.size() == 1) {
        // The gap was meant: open the loop there again.
        line.begin_at(line.nearest(trace.gaps[0][1]));
        if (2 * line.nearest(trace.gaps[0][0]) < line.points.size()) line.reverse();
        line.end_at(std::max<std::size_t>(line.nearest(trace.gaps[0][0]), 1));
    }
    line.closed = line.closed || heading.closed == true;
    (line.closed ? head_loop : head_open_line)(line, heading);
    if (heading.goal && heading.closed != true && line.nearest(*heading.goal) > 0)
        line.end_at(line.nearest(*heading.goal));
    line.closed = heading.closed.value_or(line.closed);
    return line;
}

} // namespace diorama::extract
