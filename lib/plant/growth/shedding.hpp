#pragma once

#include "plant/growth/transport.hpp"

namespace diorama::plant {

/// One flag for each node of an organ.
using NodeFlags = std::vector<std::uint8_t>;

/// Removes the flagged nodes (never the seed) and all that grows from them. Returns how many went.
std::size_t remove_branches(Organ& organ, const NodeFlags& flagged);

/// Drops the branches that have long cost more than they earned, and those that a growing trunk leaves below its crown.
/// `sap` is for the nodes that were there before this year.
void shed(Organ& organ, std::span<const Sap> sap, const Season& season);

} // namespace diorama::plant
