#pragma once

#include "geometry/mesh.hpp"
#include "plant/skeleton/skeleton.hpp"

#include <optional>

namespace diorama::plant {

/// The smallest budget that any plant can be held to.
inline constexpr int fewest_triangles = 100;

/// A plant as surfaces.
struct Model {
    Mesh wood;
    std::vector<Leaf> leaves;

    [[nodiscard]] std::size_t triangle_count() const;
};

/// The bark and the leaves, in full or within a budget of triangles for both. A budget drops short and crowded branches
/// first and coarsens the rest to match, and keeps fewer, larger leaves. Every level has the seed at the origin.
[[nodiscard]] Model build_model(const Skeleton& skeleton, std::optional<std::size_t> most_triangles = {});

/// Two triangles a leaf, folded along the midrib, with UVs that span the unit square. `leaves` must outlive the stream.
[[nodiscard]] MeshStream leaf_surfaces(const std::vector<Leaf>& leaves);

} // namespace diorama::plant
