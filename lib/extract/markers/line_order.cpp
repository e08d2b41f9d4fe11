#include "extract/markers/order.hpp"

#include "extract/nearest.hpp"

#include <map>

namespace diorama::extract {
namespace {

/// Markers by their distance along the line.
using Places = std::multimap<double, std::size_t>;

double room_at(const Places& stations, double along, double length) {
    if (stations.empty()) return length;
    const auto after = stations.lower_bound(along);
    const double next = after == stations.end() ? stations.begin()->first + length : after->first;
    const double previous = after == stations.begin() ? stations.rbegin()->first - length : std::prev(after)->first;
    return next - previous;
}

/// A marker on a crossing goes to the pass that would have the longer gap without it, and is `unsure`.
Places station_markers(std::vector<std::vector<Foot>> feet, double length, std::vector<bool>& unsure) {
    std::vector<double> offs;
    for (const auto& of_marker : feet)
        if (!of_marker.empty()) offs.push_back(of_marker[0].off);
    const double sloppiness = std::max(2 * median(offs), 1.0);

    Places stations;
    for (std::size_t marker = 0; marker < feet.size(); ++marker) {
        if (feet[marker].empty()) continue;
        const double nearest = feet[marker][0].off;
        std::erase_if(feet[marker], [&](const Foot& foot) { return foot.off > nearest + sloppiness; });
        if (feet[marker].size() == 1) stations.emplace(feet[marker][0].along, marker);
    }
    for (std::size_t marker = 0; marker < feet.size(); ++marker) {
        unsure[marker] = feet[marker].size() != 1;
        if (feet[marker].size() < 2) continue;
        const auto room = [&](const Foot& foot) { return room_at(stations, foot.along, length); };
        stations.emplace(std::ranges::max(feet[marker], {}, room).along, marker);
    }
    return stations;
}

void insert_stray(std::vector<std::size_t>& order, std::size_t stray, const Markers& markers) {
    const Vec2 at = markers.points[stray];
    std::pair best(std::numeric_limits<double>::infinity(), std::size_t{0});
    for (std::size_t link = 0; link < segment_count(order.size(), !markers.has_goal); ++link) {
        const Vec2 from = markers.points[order[link]];
        const Vec2 to = markers.points[order[(link + 1) % order.size()]];
        best = std::min(best, {glm::distance(from, at) + glm::distance(at, to) - glm::distance(from, to), link});
    }
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(best.second) + 1, stray);
}

/// Makes `unsure` the last marker before each pass through a doubtful junction.
void doubt_junctions(const Trace& trace, const LineIndex& course, const Places& stations, std::vector<bool>& unsure) {
    for (const Vec2 junction : trace.doubts)
        for (const Foot& foot : course.feet_of(junction, trace.reach())) {
            const auto after = stations.lower_bound(foot.along);
            unsure[std::prev(after == stations.begin() ? stations.end() : after)->second] = true;
        }
}

} // namespace

std::optional<Order> line_order(const Markers& markers, const Trace& trace) {
    const LineIndex course(trace.line);
    const double reach = trace.reach();
    std::vector<std::vector<Foot>> feet;
    std::vector<std::size_t> strays;
    for (std::size_t marker = 0; marker < markers.size(); ++marker) {
        feet.push_back(course.feet_of(markers.points[marker], reach));
        if (!feet.back().empty()) continue;
        if (marker == 0 || markers.is_goal(marker) || markers.is_guide[marker]) return {};
        strays.push_back(marker);
    }
    constexpr std::size_t markers_for_each_stray = 10;
    if (strays.size() * markers_for_each_stray > markers.size()) return {};

    std::vector<bool> unsure(markers.size());
    const Places stations = station_markers(std::move(feet), course.length(), unsure);
    doubt_junctions(trace, course, stations, unsure);
    Order order;
    for (const auto& station : stations) order.markers.push_back(station.second);
    const std::size_t first = order.markers.front();
    const std::size_t last = order.markers.back();
    begin_at_start(order.markers, markers);
    // From an end of an open line, the way leads along it.
    if (!trace.line.closed && !markers.has_goal && order.markers[1] == (first == 0 ? last : last == 0 ? first : 0))
        std::reverse(order.markers.begin() + 1, order.markers.end());
    if (markers.has_goal && !markers.is_goal(order.markers.back())) return {};
    for (const std::size_t stray : strays) insert_stray(order.markers, stray, markers);
    for (std::size_t place = 0; place < markers.size(); ++place)
        order.doubtful.push_back(unsure[order.markers[place]] || unsure[order.markers[(place + 1) % markers.size()]]);
    return order;
}

} // namespace diorama::extract
