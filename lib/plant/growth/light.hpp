#pragma once

#include "plant/growth/voxel_grid.hpp"

namespace diorama::plant {

/// The share of the sky's light that reaches each cell through the foliage. Sets the exposure of every node.
[[nodiscard]] VoxelGrid cast_light(Organ& shoot, const Species& species, int year, double height);

} // namespace diorama::plant
