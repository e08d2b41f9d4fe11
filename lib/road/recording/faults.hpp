#pragma once

#include "road/recording/fixes.hpp"

/// Takes out of a recording what is not the road. No two neighbours among the fixes given are equal.
namespace diorama::road {

/// Without the few fixes at a time that leap away and come back, and those that a leap cuts off at either end.
[[nodiscard]] Fixes without_wild_fixes(const Fixes& fixes);

/// Replaces each run of fixes within `radius` of its first by their mean. The noise then no longer hides the direction.
[[nodiscard]] Fixes merged_within(const Fixes& fixes, double radius);

/// Without the wander of a receiver that stands still, and without short trips down a dead end and back.
[[nodiscard]] Fixes without_standstills(const Fixes& fixes, double noise);

} // namespace diorama::road
