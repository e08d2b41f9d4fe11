#pragma once

#include "plant/skeleton/skeleton.hpp"

#include <span>

namespace diorama::plant {

/// The indices of some leaves that lie near one another.
using Cluster = std::vector<std::uint32_t>;

/// Divides the leaves into at most `count` compact clusters. The leaves of one segment stay together.
[[nodiscard]] std::vector<Cluster> cluster_leaves(const Skeleton& skeleton, std::size_t count);

} // namespace diorama::plant
