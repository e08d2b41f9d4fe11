#include "extract/markers/marker_course.hpp"

#include "base/limits.hpp"
#include "extract/markers/order.hpp"
#include "extract/nearest.hpp"
#include "extract/propose/readings.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

constexpr Limit marker_limit{"markers", 200'000};

std::optional<Error> conflict_of(const Dots& dots, const ReadOptions& options) {
    const auto places_of = [&](const std::vector<Vec2>& centres) {
        constexpr std::size_t most_listed = 6;
        std::string text;
        for (std::size_t index = 0; index < std::min(centres.size(), most_listed); ++index)
            text += fmt::format("{}({})", index > 0 ? ", " : "", options.placement.position_text(centres[index]));
        return centres.size() > most_listed ? fmt::format("{} and {} more", text, centres.size() - most_listed) : text;
    };
    if (!options.start && dots.blue.size() > 1)
        return Error(fmt::format("{} blue start markers, at {}", dots.blue.size(), places_of(dots.blue)),
                     "keep one, or choose with --start X,Y");
    if (dots.red.size() > 1)
        return Error(fmt::format("{} red goal markers, at {}", dots.red.size(), places_of(dots.red)),
                     "keep one, or none for a loop");
    if (!options.start && dots.blue.empty())
        return Error("no blue start marker, only green ones at " + places_of(dots.green),
                     "paint one blue, or choose with --start X,Y");
    return {};
}

Markers markers_of(const Dots& dots, std::optional<Vec2> start) {
    Line ends_and_waypoints;
    std::vector<Vec2>& points = ends_and_waypoints.points;
    for (const auto* of_hue : {&dots.blue, &dots.green, &dots.red})
        points.insert(points.end(), of_hue->begin(), of_hue->end());
    marker_limit.enforce(static_cast<double>(points.size() + dots.magenta.size()),
                         "use --mode trace if the dots are not markers");
    if (points.size() < 2 || (dots.blue.empty() && dots.green.empty() && !start))
        throw Error::negative(points.size() == 1 ? "only one marker" : "no markers found",
                              "dot the course in blue, green and red, or use --mode trace");
    const std::size_t first = start ? ends_and_waypoints.nearest(*start) : 0;
    Markers markers{.has_goal = !dots.red.empty() && first + 1 < points.size()};
    std::swap(points[0], points[first]);

    std::vector<std::pair<Vec2, bool>> all(points.size());
    std::ranges::transform(points, all.begin(), [](Vec2 at) { return std::pair(at, false); });
    for (const Vec2 guide : dots.magenta) all.emplace(all.end() - 1, guide, true);
    std::ranges::stable_sort(all.begin() + 1, all.end() - (markers.has_goal ? 1 : 0), {},
                             [](const auto& each) { return std::pair(each.first.y, each.first.x); });
    for (const auto& [at, is_guide] : all) {
        markers.points.push_back(at);
        markers.is_guide.push_back(is_guide);
    }
    return markers;
}

/// Notes the evidence in `answer`, and the line that it found.
Order order_markers(const Drawing& drawing, const Markers& markers, OrderRule rule, Answer& answer) {
    answer.evidence = Evidence::nearest;
    if (rule == OrderRule::nearest) return nearest_order(markers);
    answer.evidence = Evidence::line;
    std::optional<Order> order;
    for (const Reading& reading : plain_readings(drawing)) {
        for_each_trace(reading, drawing, Precision::rough, [&](Trace trace) {
            order = line_order(markers, trace);
            answer.trace = std::move(trace);
            return !order;
        });
        if (order) return std::move(*order);
    }
    answer.evidence = Evidence::bending;
    return smoothest_order(markers, drawing.ink.mask);
}

} // namespace

void begin_at_start(std::vector<std::size_t>& ring, const Markers& markers) {
    std::ranges::rotate(ring, std::ranges::find(ring, 0));
    if (markers.has_goal ? markers.is_goal(ring[1]) : markers.from_start(ring.back()) < markers.from_start(ring[1]))
        std::reverse(ring.begin() + 1, ring.end());
}

std::vector<std::size_t> ring_through(const Markers& markers, const Chains& chains) {
    const PointIndex index(markers.points);
    std::vector<bool> visited(markers.size());
    const auto is_open_end = [&](std::size_t marker) { return !visited[marker] && chains[marker].size() < 2; };
    std::vector<std::size_t> ring;
    // Setting out from the goal, which is tied to the start, leaves it for last.
    std::vector next = index.nearest(markers.has_goal ? markers.points.back() : markers.points[0], 1, is_open_end);
    while (!next.empty()) {
        ring.push_back(next[0]);
        visited[ring.back()] = true;
        next = chains[ring.back()];
        std::erase_if(next, [&](std::size_t marker) { return visited[marker]; });
        if (next.empty()) next = index.nearest(markers.points[ring.back()], 1, is_open_end);
    }
    begin_at_start(ring, markers);
    return ring;
}

Order nearest_order(const Markers& markers) {
    Chains chains(markers.size());
    if (markers.has_goal) {
        chains.front() = {markers.size() - 1};
        chains.back() = {0};
    }
    Order order{ring_through(markers, chains), std::vector<bool>(markers.size())};
    const auto at = [&](std::size_t place) { return markers.points[order.markers[place]]; };
    for (std::size_t place = 1; place + 1 < markers.size(); ++place)
        order.doubtful[place] = glm::dot(at(place) - at(place - 1), at(place + 1) - at(place)) < 0;
    return order;
}

Answer marker_course(const Drawing& drawing, const Dots& dots, const ReadOptions& options) {
    const Markers markers = markers_of(dots, options.start);
    Answer answer;
    answer.name = "the markers";
    answer.conflict = conflict_of(dots, options);
    answer.options = answer.conflict ? "" : "--mode markers";
    const Order order = order_markers(drawing, markers, options.order, answer);
    answer.lead = order.lead;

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
    for (std::size_t link = 0; link < doubtful.size(); ++link)
        if (doubtful[link]) answer.doubtful_links.push_back(link);
    return answer;
}

bool may_be_markers(const Dots& dots, const ReadOptions& options) {
    constexpr std::size_t most_by_mistake = 3; // more starts or goals are kerbs, cones or lights
    const std::size_t ends = dots.blue.size() + dots.red.size();
    const bool has_start = !dots.blue.empty() || options.start;
    return dots.deliberate && dots.green.size() + (has_start ? ends : 0) >= 2 &&
           (std::max(dots.blue.size(), dots.red.size()) <= most_by_mistake || dots.green.size() >= ends);
}

} // namespace diorama::extract
