#pragma once

#include "geometry/triangulate.hpp"

/// Walks over the elements of a mesh, whether its faces are triangles or polygons.
namespace diorama {

[[nodiscard]] inline std::size_t face_count(const Mesh& mesh) {
    return mesh.triangles.size() + mesh.polygons.size();
}

/// How many times the faces, lines and points name a position.
[[nodiscard]] inline std::size_t index_count(const Mesh& mesh) {
    return 3 * mesh.triangles.size() + mesh.polygons.corners.size() + 2 * mesh.lines.size() + mesh.points.size();
}

/// Calls `visit` with a reference to each of those indices.
template <class AnyMesh, class Visit>
void for_each_index(AnyMesh& mesh, const Visit& visit) {
    for (auto& triangle : mesh.triangles)
        for (auto& corner : triangle) visit(corner);
    for (auto& corner : mesh.polygons.corners) visit(corner);
    for (auto& line : mesh.lines)
        for (auto& end : line) visit(end);
    for (auto& point : mesh.points) visit(point);
}

/// A triangle of a mesh, or one of those that cover a polygon.
struct FaceTriangle {
    Triangle positions;
    Triangle normals; ///< Meaningless in a mesh without normals; likewise the UVs.
    Triangle uvs;
    std::size_t parts_begun = 0; ///< It lies in the last of them; before the first part, this is 0.
};

/// Calls `visit(face_triangle)` for the triangles of `mesh`, and then for those of its polygons.
template <class Visit>
void for_each_face_triangle(const Mesh& mesh, const Visit& visit) {
    std::size_t begun = 0;
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        while (begun < mesh.parts.size() && mesh.parts[begun].first_triangle <= index) ++begun;
        const auto from = [&](const std::vector<Triangle>& own) { return (own.empty() ? mesh.triangles : own)[index]; };
        visit(FaceTriangle{mesh.triangles[index], from(mesh.normal_triangles), from(mesh.uv_triangles), begun});
    }
    begun = 0;
    const Polygons& polygons = mesh.polygons;
    for_each_triangle(polygons, mesh.positions, [&](std::size_t polygon, const Triangle& corners) {
        while (begun < mesh.parts.size() && mesh.parts[begun].first_polygon <= polygon) ++begun;
        const auto from = [&](const std::vector<std::uint32_t>& own) {
            const std::vector<std::uint32_t>& list = own.empty() ? polygons.corners : own;
            return Triangle{list[corners[0]], list[corners[1]], list[corners[2]]};
        };
        visit(FaceTriangle{from(polygons.corners), from(polygons.normal_corners), from(polygons.uv_corners), begun});
    });
}

} // namespace diorama
