#include "extract/reading.hpp"

#include "base/error.hpp"
#include "extract/control_points.hpp"
#include "extract/heading.hpp"
#include "extract/line_order.hpp"
#include "extract/nearest_order.hpp"
#include "extract/tour_search.hpp"
#include "geometry/polyline.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::extract {
namespace {

/// Marks the links of `reading` that pass within `reach` of one of the `places`.
void doubt_links_near(Reading& reading, const std::vector<Vec2>& places, double reach) {
    const std::vector<Vec2>& points = reading.line.points;
    for (std::size_t link = 0; link < segment_count(points.size(), reading.line.closed); ++link) {
        const auto is_near = [&](Vec2 place) {
            return distance_to_segment(place, points[link], points[(link + 1) % points.size()]) <= reach;
        };
        if (std::ranges::any_of(places, is_near)) reading.doubtful_links.push_back(link);
    }
}

std::pair<Order, Evidence> order_markers(const Image& image, const std::vector<Dot>& dots, const Markers& markers,
                                         OrderRule rule) {
    if (rule == OrderRule::nearest) return {nearest_order(markers), Evidence::nearest};
    const Surface surface = find_surface(find_ink(image), dots);
    if (const std::optional<Trace> trace = trace_line(surface))
        if (std::optional<Order> order = line_order(markers, *trace)) return {std::move(*order), Evidence::line};
    return {smoothest_order(TourCost(markers, surface.mask)), Evidence::bending};
}

Reading read_markers(const Image& image, const std::vector<Dot>& dots, const ReadOptions& options) {
    const Markers markers = markers_of(dots, options.start);
    const auto [order, evidence] = order_markers(image, dots, markers, options.order);
    Reading reading{.evidence = evidence};
    if (std::ranges::any_of(dots, &Dot::faint))
        reading.warnings.push_back(
            describe({}, "the markers are so faint that some may be lost, as single pixels are in a JPEG",
                     "save the drawing as PNG, or use a wider brush"));
    Line& line = reading.line;
    std::vector<bool> doubtful;
    for (std::size_t place = 0; place < markers.size(); ++place) {
        const std::size_t marker = order.markers[place];
        (markers.is_guide[marker] ? reading.guides : line.points).push_back(markers.points[marker]);
        doubtful.resize(line.points.size());
        if (order.doubtful[place]) doubtful.back() = true;
    }
    line.closed = options.closed.value_or(!markers.has_goal) && line.points.size() > 2;
    doubtful.resize(segment_count(line.points.size(), line.closed));
    if (options.reverse) {
        line.reverse();
        std::reverse(doubtful.begin(), doubtful.end());
    }

    std::vector<Vec2> doubts;
    for (std::size_t link = 0; link < doubtful.size(); ++link) {
        if (!doubtful[link]) continue;
        reading.doubtful_links.push_back(link);
        doubts.push_back(line.points[link]);
    }
    if (options.spacing_px) {
        line = evenly_spaced(curve_through(line), *options.spacing_px);
        reading.doubtful_links.clear();
        doubt_links_near(reading, doubts, *options.spacing_px / 2);
    }
    return reading;
}

/// A dot of this hue, unless it is too far from the line to be meant for it.
std::optional<Vec2> dot_on(const Trace& trace, std::vector<Dot> dots, Hue hue) {
    constexpr double reaches_beside = 3;
    const double reach = reaches_beside * reach_of(trace);
    std::erase_if(dots, [&](const Dot& dot) {
        return dot.hue != hue || dot.faint ||
               glm::distance(dot.centre, trace.line.points[trace.line.nearest(dot.centre)]) > reach + dot.radius;
    });
    constexpr std::size_t most_goals = 3; // more are no slip, but kerbs
    if (hue == Hue::red && dots.size() > most_goals) return {};
    return lone_dot(dots, hue);
}

Reading read_trace(const Trace& trace, const std::vector<Dot>& dots, const ReadOptions& options) {
    Wishes wishes{.start = options.start ? options.start : dot_on(trace, dots, Hue::blue),
                  .closed = options.closed,
                  .earlier = options.earlier};
    if (wishes.start) wishes.goal = dot_on(trace, dots, Hue::red);
    // The former version was made with the same options, so it has been reversed once already.
    if (options.reverse) std::ranges::reverse(wishes.earlier);
    if (options.reverse && trace.line.closed && !wishes.earlier.empty())
        std::ranges::rotate(wishes.earlier, wishes.earlier.end() - 1);
    Line line = headed_line(trace, wishes);
    if (options.reverse) line.reverse();

    Reading reading{.evidence = trace.outlined ? Evidence::outlines : Evidence::stroke,
                    .line = options.spacing_px ? evenly_spaced(line, *options.spacing_px) : control_points(line)};
    doubt_links_near(reading, trace.doubts, trace.width);
    if (trace.has_rival())
        reading.warnings.push_back(describe({}, "the drawing has another long line, which is left out",
                                            "join it to the course if it belongs there"));
    if (trace.leaves_much_out())
        reading.warnings.push_back(describe(
            {}, fmt::format("the course leaves out {:.0f}% of the lines that join it", 100 * (1 - trace.share_used)),
            "check it with --preview, or dot the way with markers"));
    return reading;
}

bool has_both_ends(const std::vector<Dot>& dots) {
    const auto has = [&](Hue hue) {
        return std::ranges::any_of(dots, [&](const Dot& dot) { return dot.hue == hue && !dot.faint; });
    };
    return has(Hue::blue) && has(Hue::red);
}

} // namespace

Reading read_course(const Image& image, const ReadOptions& options) {
    if (options.start && (options.start->x >= image.width || options.start->y >= image.height))
        throw Error(fmt::format("--start {} lies outside the picture of {}x{} pixels", position_text(*options.start),
                                image.width, image.height),
                    "give a column and a row");
    const std::vector<Dot> dots = find_dots(image);
    if (options.mode == Mode::markers || (options.mode == Mode::automatic && has_waypoints(dots)))
        return read_markers(image, dots, options);

    if (const std::optional<Trace> trace = trace_picture(image, dots)) return read_trace(*trace, dots, options);
    if (options.mode == Mode::automatic && has_both_ends(dots)) return read_markers(image, dots, options);
    throw Error::negative("no course found", "draw one line or two outlines, or dot the way in blue, green and red");
}

} // namespace diorama::extract
