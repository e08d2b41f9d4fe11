#pragma once

#include "extract/input/surface.hpp"
#include "extract/line.hpp"

namespace diorama::extract {

/// Moves a rough line of the usual `width` to the middle of the road, to a fraction of a pixel, and measures the road.
/// Where another line joins, it keeps its distance from the edge that is still free.
/// Unless the width `varies`, every point gets the median.
[[nodiscard]] Line centred(std::vector<Vec2> rough, bool closed, const Surface& surface, double width, bool varies);

} // namespace diorama::extract
