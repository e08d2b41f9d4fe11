#pragma once

#include "maze/answer.hpp"
#include "maze/walls/readings.hpp"

namespace diorama::maze {

/// How much a plan looks like a maze, in points of score. It grows with the area, so that a maze counts for more than a
/// letter of its title. It falls where the corridors are few, or thinner than the walls.
[[nodiscard]] double score_of(const FloorPlan& plan);

/// Whether a plan has many corridors of one width that hang together, as a diagram or a photograph of a thing has not.
[[nodiscard]] bool looks_like_maze(const FloorPlan& plan);

/// What a plan lacks of a perfect maze, in points of score; already taken off in `score_of`.
[[nodiscard]] double doubt_of(const FloorPlan& plan);

/// With more doubt than this, a plan may well be a misreading.
inline constexpr double poor_plan = 0.9;

/// What an answer is judged against.
struct Evidence {
    const Reading& reading;
    const Signs& signs;
    const Bitmap& trails; ///< The routes drawn in colour, in a reading that has colours.
};

/// Judges an answer against the picture: takes its doubt off its score, and names its flaw if it has one. If its route
/// crosses faint ink and another does not, it gets that one.
void verify(Answer& answer, const Evidence& evidence);

} // namespace diorama::maze
