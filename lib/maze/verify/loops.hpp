#pragma once

#include "maze/walls/plan.hpp"

/// Most mazes have no loops. A wall that is hidden or lost makes one, and the loop runs round an island of wall.
namespace diorama::maze {

/// The walls that stand free of the outer wall. None are sought among corridors of a few pixels.
[[nodiscard]] std::vector<Region> find_islands(const FloorPlan& plan);

/// Whether a corridor runs all round the maze, just within its outer wall.
[[nodiscard]] bool has_ring_corridor(const FloorPlan& plan, const std::vector<Region>& islands);

} // namespace diorama::maze
