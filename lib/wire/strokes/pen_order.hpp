#pragma once

#include "wire/strokes/chains.hpp"

namespace diorama::wire {

/// Orders polylines, and turns them round, so that a pen which starts at `pen` travels little while it is lifted.
/// One that begins within `gap_px` of where the last ended is joined to it.
[[nodiscard]] std::vector<Polyline> order_for_pen(std::vector<Polyline> polylines, glm::vec2 pen, float gap_px);

} // namespace diorama::wire
