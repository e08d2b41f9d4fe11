#include "extract/markers/marker_course.hpp"

#include "extract/markers/line_order.hpp"
#include "extract/markers/nearest_order.hpp"
#include "extract/markers/tour_search.hpp"
#include "extract/output/control_points.hpp"
#include "extract/propose/readings.hpp"
#include "geometry/polyline.hpp"

namespace diorama::extract {
namespace {

/// Markers that lie along a traced line confirm it, so it needs no other verifier.
std::optional<Order> order_along_ink(const Drawing& drawing, const Markers& markers) {
    for (Reading& reading : plain_readings(drawing)) {
        const Layer layer = layer_of(std::move(reading.surface));
        for (std::size_t piece = 0; piece < layer.likely; ++piece)
            for (const Surface& surface : surfaces_of(layer, piece))
                for (const Trace& trace :
                     trace_lines(surface, layer.seed_of(piece), drawing.ink.mask, Precision::rough))
                    if (std::optional<Order> order = line_order(markers, trace)) return order;
    }
    return {};
}

std::pair<Order, Evidence> order_markers(const Drawing& drawing, const Markers& markers, OrderRule rule) {
    if (rule == OrderRule::nearest) return {nearest_order(markers), Evidence::nearest};
    if (std::optional<Order> order = order_along_ink(drawing, markers)) return {std::move(*order), Evidence::line};
    return {smoothest_order(TourCost(markers, drawing.ink.mask)), Evidence::bending};
}

} // namespace

Answer marker_course(const Drawing& drawing, const Dots& dots, const ReadOptions& options) {
    constexpr double least_lead = 0.5;
    const Markers markers = markers_of(dots, options.start, options.placement);
    const auto [order, evidence] = order_markers(drawing, markers, options.order);
    Answer answer{{"the markers", "--mode markers", 1}, evidence};

    if (order.lead < least_lead) answer.flaw = "the markers can be joined in more than one order";
    if (dots.faint) answer.flaw = "the markers are so faint that some may be lost, as single pixels are in a JPEG";

    Line& line = answer.line;
    std::vector<bool> doubtful;
    for (std::size_t place = 0; place < markers.size(); ++place) {
        const std::size_t marker = order.markers[place];
        (markers.is_guide[marker] ? answer.guides : line.points).push_back(markers.points[marker]);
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
        answer.doubtful_links.push_back(link);
        doubts.push_back(line.points[link]);
    }
    if (options.spacing_px) {
        line = evenly_spaced(curve_through(line), *options.spacing_px);
        answer.doubtful_links = links_near(line, doubts, *options.spacing_px / 2);
    }
    return answer;
}

std::optional<Answer> propose_markers(const Drawing& drawing, const Dots& dots, const ReadOptions& options) {
    constexpr std::size_t most_by_mistake = 3; // more starts or goals are kerbs, cones or lights
    const std::size_t starts = dots.centres_of(Hue::blue).size();
    const std::size_t waypoints = dots.centres_of(Hue::green).size();
    const std::size_t goals = dots.centres_of(Hue::red).size();
    if (!dots.deliberate || (starts > 0 || options.start ? waypoints + goals == 0 : waypoints < 2)) return {};
    if (std::max(starts, goals) > most_by_mistake && waypoints < starts + goals) return {};
    try {
        return marker_course(drawing, dots, options);
    } catch (const MarkerConflict& conflict) {
        if (dots.faint && !drawing.is_lossy) return {};
        const std::string smeared = "the picture has faint spots of colour, as JPEG leaves of one-pixel markers, "
                                    "and those need PNG or a wider brush";
        return Answer{{"the markers", "", 1, dots.faint ? smeared : conflict.what()}};
    }
}

} // namespace diorama::extract
