#pragma once

#include "wire/model/model.hpp"

#include <functional>

namespace diorama::wire {

/// Two vertices, the lower number first.
using Edge = std::array<std::uint32_t, 2>;

[[nodiscard]] inline Edge edge_between(std::uint32_t a, std::uint32_t b) {
    return {std::min(a, b), std::max(a, b)};
}

/// The sides of a welded model's faces, and its lines: each once, in rising order. Polygons get no diagonals.
[[nodiscard]] std::vector<Edge> distinct_edges(const Model& model);

/// A triangle on an edge, and its corner that is not on the edge.
struct Wing {
    std::uint32_t vertex = 0;
    std::uint32_t triangle = 0;
};

/// Calls `visit(edge, wings)` for each edge of the triangles, in rising order.
/// A triangle that is given twice, as the two sides of a leaf are, counts once.
void for_each_edge(std::size_t vertex_count, std::span<const Triangle> triangles,
                   const std::function<void(const Edge&, std::span<const Wing>)>& visit);

/// By the right hand, and twice as long as the triangle is large.
[[nodiscard]] inline Vec3 normal_of(const Triangle& triangle, std::span<const glm::vec3> positions) {
    const Vec3 first(positions[triangle[0]]);
    return glm::cross(Vec3(positions[triangle[1]]) - first, Vec3(positions[triangle[2]]) - first);
}

} // namespace diorama::wire
