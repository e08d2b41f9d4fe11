#pragma once

#include "plant/growth/voxel_grid.hpp"

namespace diorama::plant {

struct Absorption {
    VoxelGrid fresh_soil; ///< 1 where no root competes, less where they crowd.
    Nutrients uptake;     ///< For one year.
};

/// What the young roots draw from the soil. Sets the exposure of every node.
[[nodiscard]] Absorption absorb(Organ& root, const Species& species, const Nutrients& fertilizer, int year);

} // namespace diorama::plant
