#pragma once

#include "plant/skeleton/skeleton.hpp"

#include <span>

namespace diorama::plant {

/// For each leaf, the share of the light from the direction `sun` (unit, above the horizon) that the others let
/// through.
[[nodiscard]] std::vector<double> sunlight_on(std::span<const Leaf> leaves, const Vec3& sun);

} // namespace diorama::plant
