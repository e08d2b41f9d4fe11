#pragma once

#include "extract/answer.hpp"
#include "extract/markers/dots.hpp"

namespace diorama::extract {

/// Gives an answer the points to write. By itself a traced loop begins with its longest straight and runs clockwise,
/// and an open line begins at the end nearer the top left. A lone blue dot on the road is the start, and a red one
/// with it the goal, to which a loop goes the long way round.
void choose_points(Answer& answer, const Dots& dots, const ReadOptions& options);

/// As few of a line's points as keep both the polyline and course-mesh's spline on it, and its widths true.
[[nodiscard]] Line control_points(const Line& line);

} // namespace diorama::extract
