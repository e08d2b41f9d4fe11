#pragma once

#include "plant/growth/voxel_grid.hpp"

namespace diorama::plant {

/// What a growing tip responds to in one year.
struct Season {
    const Species& species;
    const VoxelGrid& resource; ///< Light, or fresh soil.
    int year = 0;
    double height = 0;
    double sway_phase = 0;
    double pace = 1; ///< Scales the longest shoot of the year: more in rich soil, less with age.
};

/// The direction in which the new segment `node` grows from `start`, given the one it has so far: steered by gravity
/// and by light or soil, and kept on its own side of the ground and within the pot.
[[nodiscard]] Vec3 steer(Organ& organ, const Internode& node, const Vec3& start, const Season& season);

} // namespace diorama::plant
