#pragma once

#include "maze/ends/ends.hpp"

namespace diorama::maze {

inline constexpr double arrow_hint = 2;

/// How far a sign stands from the line that runs straight out of the maze at `at`.
[[nodiscard]] double aside_of(const Sign& sign, Pixel at, const FloorPlan& plan);

/// 1 for an arrow that points into the maze at `at`, -1 for one that points out, else 0. A small one that stands
/// aside is more likely a scrap of a picture.
[[nodiscard]] double sense_of(const Sign& sign, Pixel at, const FloorPlan& plan);

/// `ends` holds the openings. A sign at one of them adds to its weight. Any other sign is an end of its own, but for a
/// mark on a drawn `route`, which is only a brighter stretch of it.
void add_signs(std::vector<End>& ends, const FloorPlan& plan, const Signs& signs, const Bitmap& route);

} // namespace diorama::maze
