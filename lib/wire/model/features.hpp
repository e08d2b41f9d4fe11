#pragma once

#include "wire/model/edges.hpp"

namespace diorama::wire {

/// An edge in a smooth surface, with the far corners of the two triangles that it joins.
struct Hinge {
    Edge edge;
    std::array<std::uint32_t, 2> wings;
};

/// What a technical drawing shows of a model.
struct Features {
    std::vector<Edge> edges;   ///< Creases, borders and lines: drawn from every side.
    std::vector<Hinge> hinges; ///< Drawn from where they lie on the silhouette.
};

/// The surface has a crease where the cosine of its turn is below this.
[[nodiscard]] double crease_cosine(double crease_angle_deg);

/// A crease is an edge at which the surface turns by more than `crease_angle_deg`. Winding plays no part.
[[nodiscard]] Features find_features(const Model& model, std::span<const Triangle> triangles, double crease_angle_deg);

/// Whether both wings lie to one side of the edge, for an eye in the direction `to_eye` from the edge.
[[nodiscard]] bool is_silhouette(const Hinge& hinge, std::span<const glm::vec3> positions, const Vec3& to_eye);

} // namespace diorama::wire
