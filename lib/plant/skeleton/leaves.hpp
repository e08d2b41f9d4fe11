#pragma once

#include "plant/growth/plant.hpp"
#include "plant/site/obstacles.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

inline constexpr Limit leaf_limit{"leaves", 20'000'000};

/// Leaves form on young wood, where nitrogen's share of the sap that is left over passes the species' threshold.
/// `shoots` has a segment for each node of the plant's shoot, with a radius of 0 where it was cut.
[[nodiscard]] std::vector<Leaf> grow_leaves(const Plant& plant, const Species& species, std::span<const Segment> shoots,
                                            const Obstacles& obstacles);

} // namespace diorama::plant
