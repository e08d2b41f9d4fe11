#pragma once

#include "plant/growth/transport.hpp"

namespace diorama::plant {

/// An organ that is only its seed, with a tip.
[[nodiscard]] Organ seed_organ(const Species& species, bool is_root, Chance chance);

/// Spends the hormone that reached the tips and buds: tips extend or die, and buds store it, burst or fall dormant.
/// New wood steers by `resource`, the light or the fresh soil. Throws Error when the organ passes the limit on
/// segments.
void sprout(Organ& organ, std::span<const Sap> sap, const Season& season, const VoxelGrid& resource);

} // namespace diorama::plant
