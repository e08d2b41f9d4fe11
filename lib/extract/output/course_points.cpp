#include "extract/output/course_points.hpp"

#include "extract/nearest.hpp"

namespace diorama::extract {
namespace {

/// What is known of how a traced course runs.
struct Ends {
    std::optional<Vec2> start;
    std::optional<Vec2> goal;
    std::optional<bool> closed;
    std::vector<Vec2> earlier;
};

Ends ends_of(const Trace& trace, const Dots& dots, const ReadOptions& options) {
    Ends ends{.start = options.start, .closed = options.closed, .earlier = options.earlier};
    // The former version was made with the same options, so it has been reversed once already.
    if (options.reverse) std::ranges::reverse(ends.earlier);
    if (options.reverse && trace.line.closed && !ends.earlier.empty())
        std::ranges::rotate(ends.earlier, ends.earlier.end() - 1);
    const auto lone_on_road = [&](const std::vector<Vec2>& centres) -> std::optional<Vec2> {
        if (centres.size() != 1 || LineIndex(trace.line).nearest(centres[0]).off > 3 * trace.reach()) return {};
        return centres[0];
    };
    if (!dots.deliberate || dots.faint || !dots.green.empty()) return ends;
    if (!ends.start) ends.start = lone_on_road(dots.blue);
    if (ends.start) ends.goal = lone_on_road(dots.red);
    return ends;
}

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

void orient_loop(Line& loop, const Ends& ends) {
    // With y down, a positive area is clockwise.
    if (ends.earlier.empty() ? signed_area(loop.points) < 0 : runs_against(loop, ends.earlier)) loop.reverse();
    if (ends.start || !ends.earlier.empty()) {
        loop.begin_at(loop.nearest(ends.start ? *ends.start : ends.earlier.front()));
    } else {
        loop.begin_at(start_of_longest_straight(loop));
    }
    if (ends.goal && 2 * loop.nearest(*ends.goal) < loop.points.size()) loop.reverse();
}

/// Drops what lies before the start, if a goal shows that only a part is wanted.
void orient_open_line(Line& line, const Ends& ends) {
    const auto first_half = [&](Vec2 place) { return 2 * line.nearest(place) < line.points.size(); };
    if (ends.start && ends.goal) {
        if (line.nearest(*ends.start) < line.nearest(*ends.goal)) line.reverse();
        line.end_at(std::max<std::size_t>(line.nearest(*ends.start), 1));
        line.reverse();
    } else if (ends.start || ends.goal) {
        if (ends.start ? !first_half(*ends.start) : first_half(*ends.goal)) line.reverse();
    } else if (ends.earlier.empty() ? length_squared(line.points.back()) < length_squared(line.points.front())
                                    : runs_against(line, ends.earlier)) {
        line.reverse();
    }
}

Line oriented(const Trace& trace, const Ends& ends) {
    Line line = trace.line;
    if (line.closed && ends.closed == false && !ends.start && !ends.goal && trace.gaps.size() == 1) {
        // The gap was meant: open the loop there again.
        line.begin_at(line.nearest(trace.gaps[0][1]));
        if (2 * line.nearest(trace.gaps[0][0]) < line.points.size()) line.reverse();
        line.end_at(std::max<std::size_t>(line.nearest(trace.gaps[0][0]), 1));
    }
    line.closed = line.closed || ends.closed == true;
    (line.closed ? orient_loop : orient_open_line)(line, ends);
    if (ends.goal && ends.closed != true && line.nearest(*ends.goal) > 0) line.end_at(line.nearest(*ends.goal));
    line.closed = ends.closed.value_or(line.closed);
    return line;
}

/// The links that pass within `reach` of one of the `places`, each by the point that it leaves, rising.
std::vector<std::size_t> links_near(const Line& line, const std::vector<Vec2>& places, double reach) {
    const PointIndex index(places);
    std::vector<std::size_t> links;
    for (std::size_t link = 0; link < segment_count(line.points.size(), line.closed) && !places.empty(); ++link) {
        const Vec2 from = line.points[link];
        const Vec2 to = line.points[(link + 1) % line.points.size()];
        if (distance_to_segment(places[index.nearest((from + to) / 2.0, 1)[0]], from, to) <= reach)
            links.push_back(link);
    }
    return links;
}

} // namespace

void choose_points(Answer& answer, const Dots& dots, const ReadOptions& options) {
    constexpr double longest_sure_gap = 5; // widths
    const Trace& trace = answer.trace;
    std::vector<Vec2> doubts;
    if (answer.is_traced()) {
        Line line = oriented(trace, ends_of(trace, dots, options));
        if (options.reverse) line.reverse();
        answer.line = options.spacing_px ? evenly_spaced(line, *options.spacing_px) : control_points(line);
        doubts = trace.doubts;
        for (const auto& [from, to] : trace.gaps)
            if (glm::distance(from, to) > longest_sure_gap * trace.width) doubts.push_back((from + to) / 2.0);
        answer.doubtful_links = links_near(answer.line, doubts, trace.width);
    } else if (options.spacing_px) {
        for (const std::size_t link : answer.doubtful_links) doubts.push_back(answer.line.points[link]);
        answer.line = evenly_spaced(curve_through(answer.line, 1), *options.spacing_px);
        answer.doubtful_links = links_near(answer.line, doubts, *options.spacing_px / 2);
    }
}

} // namespace diorama::extract
