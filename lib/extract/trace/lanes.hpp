#pragma once

#include "extract/input/surface.hpp"
#include "extract/trace/network.hpp"

namespace diorama::extract {

/// Where two stretches of the course run so close that they make one stroke, makes two edges of the one: at a shallow
/// crossing, where two bends touch, and at the tip of a hairpin. They cross if the stroke narrows to one `width`.
/// Returns the places at which it was hard to tell a crossing from a touch.
std::vector<Vec2> split_shared_strokes(Network& network, const Surface& surface, double width);

/// Whether a dead end is two lanes side by side. A spur is no wider than the road, and a disc hangs on a neck.
[[nodiscard]] bool looks_like_hairpin(const Edge& edge, const Surface& surface, double width);

} // namespace diorama::extract
