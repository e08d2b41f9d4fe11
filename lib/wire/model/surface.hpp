#pragma once

#include "wire/model/edges.hpp"
#include "wire/model/materials.hpp"

namespace diorama::wire {

/// How the triangles of a subject look. Each list but the materials and the dots has an entry for each triangle.
struct Surface {
    struct Face {
        std::array<PackedNormal, 3> normals{}; ///< On the side from which the triangle winds counter-clockwise.
        std::uint32_t material = 0;
    };
    struct Dot {
        std::uint32_t vertex = 0;
        Color color;
    };

    std::vector<FaceMaterial> materials;
    std::vector<Face> faces;
    std::vector<std::array<glm::vec2, 3>> uvs; ///< Empty if no model has any, as are the colours.
    std::vector<std::array<Color, 3>> colors;
    std::vector<Dot> dots; ///< The points that have a colour of their own.

    [[nodiscard]] const FaceMaterial& material_of(std::size_t triangle) const {
        return materials[faces[triangle].material];
    }
};

/// Whether the file gives no normal for some corner.
[[nodiscard]] bool lacks_normals(const Model& model);

/// Where a surface without normals is not smooth.
struct Creases {
    std::span<const Edge> edges;
    double angle_deg = 0;
};

/// Adds the triangles of a welded model, as `triangulate` gives them. `materials` are its scene's, and then one for
/// faces without.
void add_surface(Surface& surface, const Model& model, std::span<const Triangle> triangles,
                 std::span<const FaceMaterial> materials, const Creases& creases);

/// Gives the higher priority to the material that covers less, as a label or a road marking does.
void rank_materials(Surface& surface, std::span<const Triangle> triangles, std::span<const glm::vec3> positions);

} // namespace diorama::wire
