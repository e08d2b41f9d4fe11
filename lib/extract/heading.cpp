#include "extract/heading.hpp"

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

void head_loop(Line& loop, const Wishes& wishes) {
    // With y down, a positive area is clockwise.
    if (wishes.earlier.empty() ? signed_area(loop.points) < 0 : runs_against(loop, wishes.earlier)) loop.reverse();
    if (wishes.start || !wishes.earlier.empty()) {
        loop.begin_at(loop.nearest(wishes.start ? *wishes.start : wishes.earlier.front()));
    } else {
        loop.begin_at(start_of_longest_straight(loop));
    }
    if (wishes.goal && 2 * loop.nearest(*wishes.goal) < loop.points.size()) loop.reverse();
}

/// Drops what lies before the start, if a goal shows that only a part is wanted.
void head_open_line(Line& line, const Wishes& wishes) {
    const auto first_half = [&](Vec2 place) { return 2 * line.nearest(place) < line.points.size(); };
    if (wishes.start && wishes.goal) {
        if (line.nearest(*wishes.start) < line.nearest(*wishes.goal)) line.reverse();
        line.end_at(std::max<std::size_t>(line.nearest(*wishes.start), 1));
        line.reverse();
    } else if (wishes.start || wishes.goal) {
        if (wishes.start ? !first_half(*wishes.start) : first_half(*wishes.goal)) line.reverse();
    } else if (wishes.earlier.empty() ? length_squared(line.points.back()) < length_squared(line.points.front())
                                      : runs_against(line, wishes.earlier)) {
        line.reverse();
    }
}

} // namespace

Line headed_line(const Trace& trace, const Wishes& wishes) {
    Line line = trace.line;
    if (line.closed && wishes.closed == false && !wishes.start && !wishes.goal && trace.gaps.size() == 1) {
        // The gap was meant: open the loop there again.
        line.begin_at(line.nearest(trace.gaps[0][1]));
        if (2 * line.nearest(trace.gaps[0][0]) < line.points.size()) line.reverse();
        line.end_at(std::max<std::size_t>(line.nearest(trace.gaps[0][0]), 1));
    }
    line.closed = line.closed || wishes.closed == true;
    (line.closed ? head_loop : head_open_line)(line, wishes);
    if (wishes.goal && wishes.closed != true && line.nearest(*wishes.goal) > 0) line.end_at(line.nearest(*wishes.goal));
    line.closed = wishes.closed.value_or(line.closed);
    return line;
}

} // namespace diorama::extract
