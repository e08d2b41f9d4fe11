#pragma once

#include "maze/walls/plan.hpp"
#include "maze/walls/readings.hpp"

namespace diorama::maze {

/// Those `lines` that run along inside the corridors of a plan, as a solution or an attempt that someone drew does.
/// A wall that the plan lacks is short, or has a corridor of `corridor_px` on either side. The result is a little
/// wider than the lines.
[[nodiscard]] Bitmap find_trails(const Bitmap& lines, const FloorPlan& plan, double corridor_px);

/// The routes drawn in colour, in a reading that has colours.
[[nodiscard]] Bitmap colored_trails(const Reading& reading, const FloorPlan& plan);

} // namespace diorama::maze
