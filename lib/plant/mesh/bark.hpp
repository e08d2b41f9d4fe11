#pragma once

#include "geometry/mesh.hpp"
#include "plant/foliage/canopy.hpp"
#include "plant/mesh/bark_plan.hpp"
#include "plant/mesh/wind.hpp"

namespace diorama::plant {

/// What only a GLB holds for each vertex.
struct VertexData {
    const Canopy* canopy = nullptr; ///< Its shade darkens the vertices.
    std::span<const Wind> wind;     ///< For each segment. Empty if neither is wanted.
};

/// The triangles of one piece of the plan, facing outward. There is a normal for each vertex, and UVs with u round a
/// branch, in whole repeats, and v along it at the same scale.
[[nodiscard]] Mesh bark_piece(const Skeleton& skeleton, const BarkPlan& plan, std::size_t piece,
                              const VertexData& vertex_data = {});

[[nodiscard]] Vec3 bark_position(const Skeleton& skeleton, const BarkPlan& plan, std::uint32_t vertex);

} // namespace diorama::plant
