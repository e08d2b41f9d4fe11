#pragma once

#include "plant/growth/season.hpp"

namespace diorama::plant {

/// Turns the optical depth of each cell into the share of the sky's light that reaches it. `side_light` is the share
/// that comes from the low sky.
void shine_through(VoxelGrid& grid, double side_light);

/// The share of the sky's light that reaches each cell through the plant's own foliage. Sets the exposure of every
/// node, from that light and from the shade of the surroundings.
[[nodiscard]] VoxelGrid cast_light(Organ& shoot, const Season& season);

/// The shade that the shoots cast on other plants.
[[nodiscard]] std::vector<Clump> foliage_clumps(const Organ& shoot, const Species& species, int year);

} // namespace diorama::plant
