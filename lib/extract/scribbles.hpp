#pragma once

#include "geometry/vector.hpp"
#include "vision/bitmap.hpp"

#include <vector>

namespace diorama::extract {

/// Cuts out detours through letters that touch the line: tangles at one of the `doubts`, a few `width`s across, after
/// which the line runs on as before.
[[nodiscard]] std::vector<Vec2> without_scribbles(std::vector<Vec2> points, bool closed,
                                                  const std::vector<Vec2>& doubts, const Bitmap& mask, double width);

} // namespace diorama::extract
