#pragma once

#include "geometry/box.hpp"
#include "geometry/scene.hpp"

#include <span>

namespace diorama::wire {

/// A unit vector times 127; or zero, where there is none.
using PackedNormal = std::array<std::int8_t, 3>;

[[nodiscard]] PackedNormal pack_normal(const Vec3& direction);

/// What shading needs of a model. Each list is empty where the file has nothing of its kind.
struct Appearance {
    /// One for each corner of a face: the index of one of the scene's materials, or their count for none.
    std::vector<std::uint32_t> materials;
    std::vector<PackedNormal> normals; ///< One for each corner too, as are the UVs and the colours.
    std::vector<glm::vec2> uvs;
    std::vector<Color> colors;
    std::vector<Color> point_colors;
};

/// All that a scene shows, as one list of faces: polygons whole, nothing merged.
/// Every index names a finite position. Positions that no index names may be anything.
struct Model {
    std::vector<glm::vec3> positions; ///< From an origin near the model, so single precision is enough.
    Polygons faces;                   ///< Of three corners or more.
    std::vector<MeshLine> lines;
    std::vector<std::uint32_t> points;
    Appearance appearance;
    Box3 bounds; ///< Of the positions in use, before the origin was taken off.

    /// Calls `visit` with a reference to every index of a face, a line or a point.
    template <class Visit>
    void for_each_index(const Visit& visit) {
        for (std::uint32_t& corner : faces.corners) visit(corner);
        for (MeshLine& line : lines)
            for (std::uint32_t& end : line) visit(end);
        for (std::uint32_t& point : points) visit(point);
    }
};

[[nodiscard]] Box3 bounds_of_positions(std::span<const glm::vec3> positions);

/// The meshes of a scene where they stand, moved by `transform` and then measured from `origin`.
/// Throws Error for a position beyond the range of single precision.
[[nodiscard]] Model flatten(const Scene& scene, const Transform& transform, const Vec3& origin, bool with_appearance);

/// Triangles that cover the faces of a welded model, as indices into `faces.corners`. None has a vertex twice.
/// A face that crosses itself needs new positions and corners, which are added after those of the last face.
[[nodiscard]] std::vector<Triangle> triangulate(Model& model);

/// The same triangles as indices into the model's `positions`.
[[nodiscard]] std::vector<Triangle> vertices_of(std::vector<Triangle> triangles, const Model& model);

} // namespace diorama::wire
