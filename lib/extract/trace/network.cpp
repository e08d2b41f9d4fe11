#include "extract/trace/network.hpp"

#include <bit>
#include <map>

namespace diorama::extract {
namespace {

/// Clockwise from the east, so that the odd ones are diagonal.
constexpr std::array<std::array<int, 2>, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

Pixel step_to(int way) {
    return {compass[way][0], compass[way][1]};
}

std::uint8_t way_back(int way) {
    return std::rotl(static_cast<std::uint8_t>(1U << way), 4);
}

/// A bit for each way in which the line goes on. A diagonal that only cuts a corner of the line is none.
std::uint8_t ways_from(const Bitmap& skeleton, Pixel at) {
    constexpr std::uint8_t straight_ways = 0b01010101;
    std::uint8_t ways = 0;
    for (int way = 0; way < std::ssize(compass); ++way)
        ways |= static_cast<int>(skeleton.test(at + step_to(way))) << way;
    const auto straight = static_cast<std::uint8_t>(ways & straight_ways);
    return ways & ~(std::rotl(straight, 1) | std::rotr(straight, 1));
}

/// The points of a line from a pixel to the next junction or tip, or round a ring. Those between are then visited.
std::vector<Vec2> line_from(Pixel from, int way, const Bitmap& skeleton, Bitmap& unvisited) {
    std::vector<Vec2> points{from};
    for (Pixel at = from + step_to(way);; at += step_to(way)) {
        points.emplace_back(at);
        const auto onward = static_cast<std::uint8_t>(ways_from(skeleton, at) & ~way_back(way));
        if (at == from || !std::has_single_bit(onward)) return points;
        unvisited.clear(at);
        way = std::countr_zero(onward);
    }
}

/// The edge that sets out along `arm` and goes on through every node that has just two arms.
Edge chain_from(const Network& network, const Arms& arms, Arm arm, std::vector<bool>& used) {
    Edge chain{.nodes = {network.node_of(arm), 0}};
    while (!used[arm.edge]) {
        used[arm.edge] = true;
        const std::vector<Vec2>& points = network.edges[arm.edge].points;
        if (arm.end == 0) {
            chain.points.insert(chain.points.end(), points.begin(), points.end());
        } else {
            chain.points.insert(chain.points.end(), points.rbegin(), points.rend());
        }
        chain.nodes[1] = network.node_of(arm.opposite());
        if (const auto& there = arms[chain.nodes[1]]; there.size() == 2)
            arm = there[there[0] == arm.opposite() ? 1 : 0];
    }
    return chain;
}

/// How many points of an arm lie less than `distance` along it: all but the last at most.
std::size_t points_within(const Edge& edge, std::size_t end, double distance) {
    const std::size_t last = edge.points.size() - 1;
    std::size_t count = 0;
    for (; count < last && distance > 0; ++count) {
        const std::size_t segment = end == 0 ? count : last - count - 1;
        distance -= glm::distance(edge.points[segment], edge.points[segment + 1]);
    }
    return count;
}

} // namespace

double Edge::length() const {
    return path_length(points, false);
}

Arms Network::arms() const {
    Arms arms(node_count);
    for (std::size_t edge = 0; edge < edges.size(); ++edge)
        for (const std::size_t end : {0U, 1U}) arms[edges[edge].nodes[end]].push_back({edge, end});
    return arms;
}

double Network::length() const {
    double total = 0;
    for (const Edge& edge : edges) total += edge.length();
    return total;
}

std::vector<Arm> Network::beside(const Arms& arms, Arm arm) const {
    std::vector<Arm> others = arms[node_of(arm)];
    std::erase(others, arm);
    return others;
}

Vec2 Network::point_on(Arm arm, double distance) const {
    const Edge& edge = edges[arm.edge];
    const std::size_t passed = points_within(edge, arm.end, distance);
    return edge.points[arm.end == 0 ? passed : edge.points.size() - 1 - passed];
}

Vec2 Network::heading_of(Arm arm, double from, double to) const {
    const Vec2 far = point_on(arm, to);
    const Vec2 near = point_on(arm, from);
    return direction(glm::distance(near, far) > (to - from) / 2 ? near : point_on(arm, 0), far);
}

void Network::trim(Arm arm, double distance) {
    Edge& edge = edges[arm.edge];
    const auto count =
        static_cast<std::ptrdiff_t>(std::min(points_within(edge, arm.end, distance), (edge.points.size() - 1) * 2 / 5));
    const auto first = arm.end == 0 ? edge.points.begin() : edge.points.end() - count;
    edge.points.erase(first, first + count);
}

void Network::remove(const std::vector<bool>& unwanted) {
    std::vector<bool> used = unwanted;
    used.resize(edges.size());
    Arms left = arms();
    for (auto& at_node : left) std::erase_if(at_node, [&](Arm arm) { return used[arm.edge]; });
    std::vector<Edge> chains;
    for (const bool rings : {false, true})
        for (const auto& at_node : left)
            for (const Arm arm : at_node)
                if (!used[arm.edge] && (at_node.size() == 2) == rings)
                    chains.push_back(chain_from(*this, left, arm, used));
    edges = std::move(chains);
}

Network network_of(const Bitmap& skeleton) {
    Network network;
    std::map<std::pair<double, double>, std::size_t> nodes;
    const auto node_at = [&](Vec2 at) { return nodes.try_emplace({at.y, at.x}, nodes.size()).first->second; };
    Bitmap unvisited = skeleton;
    for (const bool rings : {false, true})
        for (int y = 0; y < skeleton.height(); ++y)
            for (Pixel at(-1, y); (at.x = unvisited.find(at.x + 1, y, true)) < skeleton.width();) {
                const std::uint8_t ways = ways_from(skeleton, at);
                if (std::popcount(ways) == 2 && !rings) continue;
                unvisited.clear(at);
                for (int way = 0; way < std::ssize(compass); ++way) {
                    if ((ways >> way & 1) == 0 || !unvisited.test(at + step_to(way))) continue;
                    std::vector<Vec2> points = line_from(at, way, skeleton, unvisited);
                    network.edges.push_back({{node_at(points.front()), node_at(points.back())}, std::move(points)});
                }
            }
    network.node_count = nodes.size();
    return network;
}

} // namespace diorama::extract
