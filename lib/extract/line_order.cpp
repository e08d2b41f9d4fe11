#include "extract/line_order.hpp"

#include "extract/measures.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/polyline.hpp"

#include <cmath>
#include <map>

namespace diorama::extract {
namespace {

/// Where a pass of the line comes nearest to a point.
struct Foot {
    double along = 0;
    double off = 0;
};

class Ruler {
public:
    explicit Ruler(const Line& line) : line_(line), distances_(distances_along(line.points, line.closed)) {
        std::vector<Box3> boxes(distances_.size() - 1);
        for (std::size_t segment = 0; segment < boxes.size(); ++segment) {
            boxes[segment].add(Vec3(line.points[segment], 0));
            boxes[segment].add(Vec3(line.points[(segment + 1) % line.points.size()], 0));
        }
        tree_ = BoxTree(boxes);
    }

    [[nodiscard]] double length() const { return distances_.back(); }

    /// One for each pass within `reach`, the nearest first.
    [[nodiscard]] std::vector<Foot> feet_of(Vec2 point, double reach) const {
        std::vector<Foot> near;
        tree_.search_near(Vec3(point, 0), reach * reach, [&](std::size_t segment) {
            if (const Foot foot = foot_on(segment, point); foot.off <= reach) near.push_back(foot);
            return reach * reach;
        });
        std::ranges::sort(near, {}, [](const Foot& foot) { return std::pair(foot.off, foot.along); });
        std::vector<Foot> feet;
        for (const Foot& foot : near)
            if (std::ranges::all_of(feet, [&](const Foot& kept) { return between(foot, kept) > 3 * reach; }))
                feet.push_back(foot);
        return feet;
    }

private:
    [[nodiscard]] Foot foot_on(std::size_t segment, Vec2 point) const {
        const Vec2 from = line_.points[segment];
        const Vec2 to = line_.points[(segment + 1) % line_.points.size()];
        const double share = nearest_share(point, from, to);
        Foot foot{glm::mix(distances_[segment], distances_[segment + 1], share),
                  glm::distance(point, glm::mix(from, to, share))};
        // Markers beyond the end of an open line keep their order.
        if (!line_.closed && segment == 0 && share == 0) foot.along -= foot.off;
        if (!line_.closed && segment + 2 == distances_.size() && share == 1) foot.along += foot.off;
        return foot;
    }

    [[nodiscard]] double between(const Foot& a, const Foot& b) const {
        const double apart = std::abs(a.along - b.along);
        return line_.closed ? std::min(apart, length() - apart) : apart;
    }

    const Line& line_;
    std::vector<double> distances_;
    BoxTree tree_;
};

/// Markers by their distance along the line.
using Stations = std::multimap<double, std::size_t>;

double room_at(const Stations& stations, double along, double length) {
    if (stations.empty()) return length;
    const auto after = stations.lower_bound(along);
    const double next = after == stations.end() ? stations.begin()->first + length : after->first;
    const double previous = after == stations.begin() ? stations.rbegin()->first - length : std::prev(after)->first;
    return next - previous;
}

/// A marker on a crossing goes to the pass that would have the longer gap without it, and is `unsure`.
Stations station_markers(std::vector<std::vector<Foot>> feet, double length, std::vector<bool>& unsure) {
    std::vector<double> offs;
    for (const auto& of_marker : feet)
        if (!of_marker.empty()) offs.push_back(of_marker[0].off);
    const double sloppiness = std::max(2 * median(offs), 1.0);

    Stations stations;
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

/// Makes a ring of markers begin at the start and run the right way. Returns false if the goal cannot be last.
bool orient(std::vector<std::size_t>& ring, const Markers& markers, bool line_is_closed) {
    const auto start = std::ranges::find(ring, 0);
    const bool leads = start == ring.begin();
    const bool trails = start + 1 == ring.end();
    std::ranges::rotate(ring, start);
    const auto from_start = [&](std::size_t marker) {
        return glm::distance(markers.points[0], markers.points[marker]);
    };
    bool backwards = from_start(ring.back()) < from_start(ring[1]);
    if (!line_is_closed && (leads || trails)) backwards = trails;
    if (markers.has_goal) backwards = markers.is_goal(ring[1]);
    if (backwards) std::reverse(ring.begin() + 1, ring.end());
    return !markers.has_goal || markers.is_goal(ring.back());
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
void doubt_junctions(const Trace& trace, const Ruler& ruler, const Stations& stations, std::vector<bool>& unsure) {
    for (const Vec2 junction : trace.doubts)
        for (const Foot& foot : ruler.feet_of(junction, reach_of(trace))) {
            const auto after = stations.lower_bound(foot.along);
            unsure[std::prev(after == stations.begin() ? stations.end() : after)->second] = true;
        }
}

} // namespace

double reach_of(const Trace& trace) {
    constexpr double slip_of_the_hand = 0.004; // of the course's extent
    return trace.width + 2 + slip_of_the_hand * extent_of(trace.line.points);
}

std::optional<Order> line_order(const Markers& markers, const Trace& trace) {
    const Ruler ruler(trace.line);
    const double reach = reach_of(trace);
    std::vector<std::vector<Foot>> feet;
    std::vector<std::size_t> strays;
    for (std::size_t marker = 0; marker < markers.size(); ++marker) {
        feet.push_back(ruler.feet_of(markers.points[marker], reach));
        if (!feet.back().empty()) continue;
        if (marker == 0 || markers.is_goal(marker) || markers.is_guide[marker]) return {};
        strays.push_back(marker);
    }
    constexpr std::size_t markers_for_each_stray = 10;
    if (strays.size() * markers_for_each_stray > markers.size()) return {};

    std::vector<bool> unsure(markers.size());
    const Stations stations = station_markers(std::move(feet), ruler.length(), unsure);
    doubt_junctions(trace, ruler, stations, unsure);
    Order order;
    for (const auto& station : stations) order.markers.push_back(station.second);
    if (!orient(order.markers, markers, trace.line.closed)) return {};
    for (const std::size_t stray : strays) insert_stray(order.markers, stray, markers);
    for (std::size_t place = 0; place < markers.size(); ++place)
        order.doubtful.push_back(unsure[order.markers[place]] || unsure[order.markers[(place + 1) % markers.size()]]);
    return order;
}

} // namespace diorama::extract
