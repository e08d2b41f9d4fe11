#pragma once

#include "vision/bitmap.hpp"

#include <vector>

namespace diorama::maze {

/// A gap in the outer wall with a corridor behind it.
struct Opening {
    Pixel at;         ///< On the floor.
    double share = 1; ///< The floor behind it, as a share of the largest connected part.
};

/// A maze as it was understood. What is neither wall nor floor is outside.
struct Plan {
    Bitmap walls;
    Bitmap floor;
    std::vector<Opening> openings;
    double corridor_px = 1;
    double wall_px = 1; ///< The usual thickness of a wall.
};

/// How much the outline is like that of a maze, from least to most. A part of a maze has an opening at every corridor,
/// and a maze with walls and floor mistaken for each other has one at every wall, or none.
enum class Outline { riddled, closed, doubtful, sound };

[[nodiscard]] Outline outline_of(const Plan& plan);

/// Whether there is a maze, and it is sound or closed.
[[nodiscard]] bool is_whole(const Plan& plan);

/// Finds the maze among the ink, and seals it off from the outside, whatever its outline.
[[nodiscard]] Plan survey(Bitmap ink);

/// Half the widest gap that is taken for a flaw in a wall rather than a passage.
[[nodiscard]] int flaw_radius(const Plan& plan);

} // namespace diorama::maze
