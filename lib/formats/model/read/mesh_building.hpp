#pragma once

#include "base/limits.hpp"
#include "geometry/faces.hpp"
#include "geometry/scene.hpp"

#include <glm/vector_relational.hpp>

#include <limits>

/// What all readers of models share in filling a scene.
namespace diorama {

namespace limits {

/// A mesh counts once for each place where it stands.
inline constexpr Limit model_vertices{"vertices in a model", 300'000'000};
inline constexpr Limit model_indices{"corners of faces, lines and points in a model", 600'000'000};
inline constexpr Limit model_nodes{"placed objects in a model", 5'000'000};
inline constexpr Limit model_depth{"levels of objects within objects", 1'000};

} // namespace limits

/// The remedy for a file of no known format.
inline constexpr std::string_view give_a_model = "give a whole model in OBJ, STL, PLY, glTF or 3MF";

/// Whether single precision can hold the point, so that no product of coordinates overflows a double.
[[nodiscard]] inline bool is_usable(const Vec3& position) {
    return glm::all(glm::lessThanEqual(glm::abs(position), Vec3(std::numeric_limits<float>::max())));
}

/// What a reader stores for a vertex that it cannot read.
inline constexpr Vec3 no_position{std::numeric_limits<double>::quiet_NaN()};

/// Throws Error for a mesh that has grown past a limit.
inline void enforce_limits(const Mesh& mesh) {
    limits::model_vertices.enforce(static_cast<double>(mesh.positions.size()));
    limits::model_indices.enforce(static_cast<double>(index_count(mesh)));
}

/// Adds a triangle or a polygon; of two corners a line, and of one a point.
inline void add_face(Mesh& mesh, std::span<const std::uint32_t> corners) {
    if (corners.size() == 3) return mesh.triangles.push_back({corners[0], corners[1], corners[2]});
    if (corners.size() == 2) return mesh.lines.push_back({corners[0], corners[1]});
    if (corners.size() == 1) return mesh.points.push_back(corners[0]);
    if (corners.empty()) return;
    mesh.polygons.corners.insert(mesh.polygons.corners.end(), corners.begin(), corners.end());
    mesh.polygons.ends.push_back(static_cast<std::uint32_t>(mesh.polygons.corners.size()));
}

/// Makes the elements that are added from now on a part.
inline void begin_part(Mesh& mesh, std::string name, std::string material) {
    mesh.parts.push_back({.name = std::move(name),
                          .material = std::move(material),
                          .first_triangle = mesh.triangles.size(),
                          .first_polygon = mesh.polygons.size(),
                          .first_line = mesh.lines.size()});
}

/// The sRGB level for a share from 0 to 1. NaN gives 0.
[[nodiscard]] inline std::uint8_t level_of(double share) {
    return share > 0 ? static_cast<std::uint8_t>(std::lround(std::min(share, 1.0) * 255)) : 0;
}

} // namespace diorama
