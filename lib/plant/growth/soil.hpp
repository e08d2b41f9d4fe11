#pragma once

#include "plant/growth/season.hpp"

namespace diorama::plant {

struct Absorption {
    VoxelGrid fresh_soil; ///< 1 where no root competes, less where they crowd.
    Nutrients uptake;     ///< For one year.
};

/// What the young roots draw from the soil, which they share with their neighbours. Sets the exposure of every node.
[[nodiscard]] Absorption absorb(Organ& root, const Season& season, const Nutrients& fertilizer);

/// The soil that the roots take from other plants. There is none in a pot.
[[nodiscard]] std::vector<Clump> root_clumps(const Organ& root, const Species& species, int year);

/// The share of the roots and leaves that the salt of so much fertiliser burns: next to none up to 8 times the usual.
[[nodiscard]] double scorch_of(const Nutrients& fertilizer);

} // namespace diorama::plant
