#pragma once

#include "plant/skeleton/axes.hpp"

namespace diorama::plant {

/// How far a point sways in a fresh breeze, in metres; and the phase of its swaying, in turns.
using Wind = glm::vec2;

/// For the end of each segment. Sway is 0 at the ground and in the roots, and grows along the wood, most where it is
/// thin. Each branch has a phase of its own, which it reaches from its parent's over its first part: so nothing tears.
[[nodiscard]] std::vector<Wind> wind_of(const Skeleton& skeleton, const Axes& axes);

} // namespace diorama::plant
