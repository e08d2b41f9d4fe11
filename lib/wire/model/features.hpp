#pragma once

#include "wire/model/edges.hpp"

namespace diorama::wire {

/// An edge in a smooth surface, with the far corners of the two triangles that it joins.
struct Hinge {
    Edge edge;
    std::array<std::uint32_t, 2> wings;
    std::array<bool, 2> meets_line{}; ///< Whether a crease or a border passes through each end.
};

/// A hinge among twisted quads, such as those of a road that banks. Cut into triangles they make a zigzag of ridges and
/// valleys, which is no part of the shape.
struct Twist {
    Hinge hinge;
    std::array<glm::vec3, 2> normals; ///< Of the surface on each side, without the zigzag.
};

/// What a technical drawing shows of a model.
struct Features {
    std::vector<Edge> edges;   ///< Creases, borders and lines: drawn from every side.
    std::vector<Hinge> hinges; ///< Drawn from where they lie on the silhouette, as are the twists.
    std::vector<Twist> twists;
};

/// The surface has a crease where the cosine of its turn is below this.
[[nodiscard]] double crease_cosine(double crease_angle_deg);

/// A crease is an edge at which the surface turns by more than `crease_angle_deg`, but for the zigzag of twisted quads
/// and the roughness of a scan. Winding plays no part.
[[nodiscard]] Features find_features(const Model& model, std::span<const Triangle> triangles, double crease_angle_deg);

/// The normals of a hinge's two triangles, of any length. They point the same way where the surface is flat.
[[nodiscard]] inline std::array<Vec3, 2> normals_of(const Hinge& hinge, std::span<const glm::vec3> positions) {
    const auto spoke = [&](std::uint32_t vertex) { return Vec3(positions[vertex]) - Vec3(positions[hinge.edge[0]]); };
    const Vec3 axis = spoke(hinge.edge[1]);
    return {glm::cross(axis, spoke(hinge.wings[0])), glm::cross(spoke(hinge.wings[1]), axis)};
}

} // namespace diorama::wire
