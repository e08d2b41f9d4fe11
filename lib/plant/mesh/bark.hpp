#pragma once

#include "geometry/mesh.hpp"
#include "plant/skeleton/axes.hpp"

namespace diorama::plant {

struct Detail {
    double tolerance = 0;      ///< How far the surface may stray from the wood, in metres.
    std::vector<bool> is_kept; ///< For each axis; a kept axis has a kept parent.
};

/// One closed surface round the wood, facing outward: each branch grows out of an opening in its parent.
/// It has a normal for each vertex, and UVs with u round a branch, in whole repeats, and v along it at the same scale.
/// Only a gap in an L-system makes a second body.
[[nodiscard]] Mesh build_bark(const Skeleton& skeleton, const Axes& axes, const Detail& detail);

} // namespace diorama::plant
