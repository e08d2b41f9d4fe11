#pragma once

#include "geometry/mesh.hpp"
#include "plant/mesh/bark_plan.hpp"
#include "plant/skeleton/near_pairs.hpp"

namespace diorama::plant {

/// The pairs of triangles that cut through one another.
[[nodiscard]] std::vector<IndexPair> crossing_triangles(const Mesh& mesh);

/// The positions and triangles of the bark.
[[nodiscard]] Mesh whole_bark(const Skeleton& skeleton, const BarkPlan& plan);

/// The same, checked triangle by triangle and mended where it cuts through itself; and how many pairs still cross.
[[nodiscard]] std::pair<Mesh, std::size_t> untangled_bark(const Skeleton& skeleton, const Axes& axes, Detail detail,
                                                          std::size_t budget);

} // namespace diorama::plant
