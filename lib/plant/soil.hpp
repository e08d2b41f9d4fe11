#pragma once

#include "plant/voxel_grid.hpp"

namespace diorama::plant {

struct Foraging {
    VoxelGrid fresh_soil; ///< 1 where no root competes, less where they crowd.
    Nutrients uptake;     ///< For one year.
};

/// What the young roots draw from the soil. Sets the exposure of every node.
[[nodiscard]] Foraging forage(Organ& root, const Species& species, const Nutrients& fertilizer, int year);

} // namespace diorama::plant
