#pragma once

#include "plant/foliage/atlas.hpp"
#include "plant/mesh/bark.hpp"

/// Cards as triangles. Their UVs are upright rectangles, and their normals follow the crown. The indices go on from a
/// mesh of the size `before`. All that is passed must outlive the stream.
namespace diorama::plant {

/// A card for each leaf, with the whole texture on it and the stalk at the bottom.
[[nodiscard]] MeshStream leaf_mesh(const Skeleton& skeleton, const VertexData& vertex_data, const MeshCounts& before);

[[nodiscard]] MeshStream card_mesh(const Foliage& foliage, const Atlas& atlas, const VertexData& vertex_data,
                                   const MeshCounts& before);

} // namespace diorama::plant
