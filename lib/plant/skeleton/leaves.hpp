#pragma once

#include "plant/growth/plant.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

inline constexpr Limit leaf_limit{"leaves", 20'000'000};

/// Leaves form on young wood, where nitrogen's share of the sap that is left over passes the species' threshold.
[[nodiscard]] std::vector<Leaf> grow_leaves(const Plant& plant, const Species& species);

} // namespace diorama::plant
