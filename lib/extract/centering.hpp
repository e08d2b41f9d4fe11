#pragma once

#include "extract/line.hpp"
#include "extract/surface.hpp"

namespace diorama::extract {

/// Moves a rough line of the usual `width` to the middle of the road, to a fraction of a pixel, and measures the road.
/// Where another line joins, it keeps its distance from the edge that is still free.
[[nodiscard]] Line centred(std::vector<Vec2> rough, bool closed, const Surface& surface, double width);

} // namespace diorama::extract
