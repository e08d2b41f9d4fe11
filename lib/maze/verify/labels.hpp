#pragma once

#include "maze/answer.hpp"

namespace diorama::maze {

/// The places that are too wide for a corridor, and the signs that are too long for one, unless an end lies there.
[[nodiscard]] Bitmap find_blanks(const Answer& answer, const Signs& signs);

/// Whether the route passes a line of print that is longer than a cell, and names no end. Its strokes stand far closer
/// than walls do.
[[nodiscard]] bool passes_print(const Answer& answer, const Page& page);

} // namespace diorama::maze
