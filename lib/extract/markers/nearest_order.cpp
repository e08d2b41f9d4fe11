#include "extract/markers/nearest_order.hpp"

#include "extract/measures.hpp"
#include "extract/point_index.hpp"

namespace diorama::extract {

Order nearest_order(const Markers& markers) {
    const PointIndex index(markers.points);
    std::vector<bool> visited(markers.size());
    const auto is_open = [&](std::size_t marker) { return !visited[marker] && !markers.is_goal(marker); };
    Order order{.doubtful = std::vector<bool>(markers.size())};
    for (std::vector<std::size_t> next{0}; !next.empty(); next = index.nearest(markers.points[next[0]], 1, is_open)) {
        visited[next[0]] = true;
        order.markers.push_back(next[0]);
    }
    if (markers.has_goal) order.markers.push_back(markers.size() - 1);

    const auto at = [&](std::size_t place) { return markers.points[order.markers[place]]; };
    for (std::size_t place = 1; place + 1 < markers.size(); ++place)
        order.doubtful[place] = glm::dot(at(place) - at(place - 1), at(place + 1) - at(place)) < 0;
    return order;
}

} // namespace diorama::extract
