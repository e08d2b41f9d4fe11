#pragma once

#include "geometry/mesh.hpp"

#include <span>
#include <vector>

namespace diorama {

/// Counter-clockwise triangles that cover `outline` but for its holes. Rings may run either way round, and do not
/// repeat their first point. Indices count through the outline and then through one hole after another.
/// Where rings cross, the cover is only approximate.
[[nodiscard]] std::vector<Triangle> triangulate(std::span<const Vec2> outline,
                                                std::span<const std::vector<Vec2>> holes = {});

/// Sets `triangles` to a cover of one face of three corners or more, wound as the face is. The face may be concave,
/// bent, or joined to its holes by a cut.
void triangulate_face(std::span<const Vec3> corners, std::vector<Triangle>& triangles);

/// Calls `visit(polygon, triangle)` for the triangles that cover the polygons. The triangle indexes `polygons.corners`.
template <class Position, class Visit>
void for_each_triangle(const Polygons& polygons, const std::vector<Position>& positions, const Visit& visit) {
    std::vector<Vec3> corners;
    std::vector<Triangle> triangles;
    std::uint32_t first = 0;
    for (std::size_t polygon = 0; polygon < polygons.size(); first = polygons.ends[polygon++]) {
        corners.clear();
        for (const std::uint32_t corner : polygons[polygon]) corners.emplace_back(positions[corner]);
        triangulate_face(corners, triangles);
        for (const auto& [a, b, c] : triangles) visit(polygon, Triangle{first + a, first + b, first + c});
    }
}

} // namespace diorama
