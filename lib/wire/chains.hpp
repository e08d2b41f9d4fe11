#pragma once

#include "wire/linework.hpp"

#include <functional>

namespace diorama::wire {

/// Receives a polyline. A closed one ends on its first point.
using PathVisitor = std::function<void(const std::vector<Vec2>&)>;

/// Joins strokes that meet into polylines, each stroke once. At a crossing a polyline goes straight on, and it ends
/// only where an odd number of strokes meet or where it began.
void for_each_chain(std::span<const Stroke> strokes, const PathVisitor& visit);

/// Dashes along the chains, about `period_px` from one to the next, so that short strokes are dashed as one line.
void for_each_dash(std::span<const Stroke> strokes, double period_px, const PathVisitor& visit);

} // namespace diorama::wire
