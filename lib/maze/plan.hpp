#pragma once

#include "vision/bitmap.hpp"

#include <vector>

namespace diorama::maze {

/// A gap in the outer wall with a corridor behind it.
struct Opening {
    Pixel at; ///< On the floor.
    bool leads_to_main_part = true;
};

/// A maze as it was understood. What is neither wall nor floor is outside.
struct Plan {
    Bitmap walls;
    Bitmap floor;
    std::vector<Opening> openings;
    double corridor_px = 1;
    double wall_px = 1; ///< The usual thickness of a wall.
};

/// With more openings than this, the outline is hardly a wall.
inline constexpr std::size_t most_openings = 3;

/// Finds the maze among the ink, and seals it off from the outside, whatever its outline.
[[nodiscard]] Plan survey(Bitmap ink);

/// Half the widest gap that is taken for a flaw in a wall rather than a passage.
[[nodiscard]] int flaw_radius(const Plan& plan);

} // namespace diorama::maze
