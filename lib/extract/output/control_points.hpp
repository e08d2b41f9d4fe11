#pragma once

#include "extract/line.hpp"

namespace diorama::extract {

/// As few of a line's points as keep both the polyline and course-mesh's spline through them on it, and its widths
/// true.
[[nodiscard]] Line control_points(const Line& line);

/// The spline through the points of a line, in points about a pixel apart and without widths.
[[nodiscard]] Line curve_through(const Line& line);

} // namespace diorama::extract
