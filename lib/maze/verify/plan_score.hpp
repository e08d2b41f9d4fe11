#pragma once

#include "maze/walls/plan.hpp"

/// How much a floor plan looks like a maze, whatever its ends.
namespace diorama::maze {

/// The share of its corridors that have the usual width, in the least regular maze.
inline constexpr double least_regularity = 0.5;

/// Less doubt than this leaves no other reading worth a look.
inline constexpr double slight_doubt = 0.35;

/// With more doubt than this, a plan may well be a misreading.
inline constexpr double poor_plan = 0.9;

/// Whether a plan has many corridors of one width that hang together, as a diagram or a photograph of a thing has not.
[[nodiscard]] bool looks_like_maze(const FloorPlan& plan);

/// What a plan lacks of a perfect maze, in points of score.
[[nodiscard]] double doubt_of(const FloorPlan& plan);

/// It grows with the area, so that a maze counts for more than a letter of its title. It falls with the doubt, and
/// where the corridors are few or thinner than the walls.
[[nodiscard]] double score_of(const FloorPlan& plan);

} // namespace diorama::maze
