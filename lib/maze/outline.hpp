#pragma once

#include "maze/plan.hpp"
#include "vision/regions.hpp"

#include <optional>

namespace diorama::maze {

/// The plan of a maze whose outer wall is the very edge of the ink's box, as programs draw them; else nothing.
/// It costs no more than a look at that edge, however large the maze.
[[nodiscard]] std::optional<Plan> survey_box(const Bitmap& ink);

/// What a disc three corridors wide sweeps as it rolls round the walls. It is too wide for an opening, and follows any
/// outline. It stops short of the walls by up to `tolerance_px`.
struct Sweep {
    Bitmap swept;
    int tolerance_px = 0;
};

[[nodiscard]] Sweep roll_disc(const std::vector<const Region*>& walls, double corridor_px, Pixel picture_size);

} // namespace diorama::maze
