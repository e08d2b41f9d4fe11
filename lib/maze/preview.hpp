#pragma once

#include "draw/figure.hpp"
#include "maze/solve.hpp"

namespace diorama::maze {

/// What was understood: walls in black, the outside in grey, and the candidate ends ringed and labelled.
/// Without a solution, what can be reached from the start is green and from the goal red.
[[nodiscard]] Figure preview(const Solution& solution);

} // namespace diorama::maze
