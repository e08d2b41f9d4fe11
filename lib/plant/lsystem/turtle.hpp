#pragma once

#include "plant/lsystem/lsystem.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

/// Walks `word`, whose brackets match, from the origin upward; `+` and `-` turn in the x-z plane.
/// Without any `!`, radii follow Leonardo's rule. Throws Error if nothing is drawn, and past the limit on segments.
[[nodiscard]] Skeleton walk_turtle(std::string_view word, const LSystem& system, bool with_leaves);

} // namespace diorama::plant
