#pragma once

#include "extract/line.hpp"

namespace diorama::extract {

/// As few of a line's points as keep both the polyline and course-mesh's spline through them on it, and its widths
/// true.
[[nodiscard]] Line control_points(const Line& line);

/// Points `spacing` pixels apart along a line, with their widths if it has any. Throws Error if they are too many.
[[nodiscard]] Line evenly_spaced(const Line& line, double spacing);

/// The spline through the points of a line, in points about a pixel apart and without widths.
[[nodiscard]] Line curve_through(const Line& line);

} // namespace diorama::extract
