#pragma once

#include "draw/figure.hpp"
#include "formats/image/picture.hpp"
#include "maze/answer.hpp"

namespace diorama::maze {

/// What was understood: walls in black, the outside in grey, and the candidate ends ringed and labelled. Without a
/// `chosen` answer it shows the rival routes, numbered as `--reading` takes them; and where no route joins the ends,
/// what can be reached from the start is green and from the goal red.
[[nodiscard]] Figure preview(const Solution& solution, const Answer* chosen, const Picture& frame);

} // namespace diorama::maze
