#pragma once

#include "plant/mesh/bark_plan.hpp"

namespace diorama::plant {

/// Every axis, at the finest tolerance.
[[nodiscard]] Detail full_detail(const Skeleton& skeleton, const Axes& axes);

/// The finest detail whose bark has at most `budget` triangles. It drops short and crowded branches first, and coarsens
/// the rest to match.
[[nodiscard]] Detail detail_within(const Skeleton& skeleton, const Axes& axes, std::size_t budget);

} // namespace diorama::plant
