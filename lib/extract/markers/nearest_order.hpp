#pragma once

#include "extract/markers/markers.hpp"
#include "extract/markers/order.hpp"

namespace diorama::extract {

/// Always on to the nearest marker not yet visited, and of equals to the first in raster order; the goal comes last.
/// Links that double back are doubtful: that is how this rule collects the markers that it has missed.
[[nodiscard]] Order nearest_order(const Markers& markers);

} // namespace diorama::extract
