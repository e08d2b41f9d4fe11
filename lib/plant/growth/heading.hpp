#pragma once

#include "plant/growth/season.hpp"

namespace diorama::plant {

/// The direction in which the new segment `node` grows from `start`, given the one it has so far: steered by gravity
/// and by its `resource`, light or fresh soil, and kept on its own side of the ground and within the pot.
[[nodiscard]] Vec3f steer(Organ& organ, const Internode& node, const Vec3f& start, const Season& season,
                          const VoxelGrid& resource);

} // namespace diorama::plant
