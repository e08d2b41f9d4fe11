#pragma once

#include "wire/model/edges.hpp"

namespace diorama::wire {

/// The curves along which faces cut through each other, in straight pieces. Pieces that meet share a position.
struct Intersections {
    struct Piece {
        Edge edge;
        std::uint32_t triangle = 0; ///< The later of the two that cut each other.
    };

    std::vector<glm::vec3> positions;
    std::vector<Piece> pieces;
};

/// Faces that lie in one plane, or only share an edge or a corner, do not cut each other.
/// Nor do those of one connected piece of surface that is nearly flat.
[[nodiscard]] Intersections find_intersections(std::span<const glm::vec3> positions,
                                               std::span<const Triangle> triangles);

} // namespace diorama::wire
