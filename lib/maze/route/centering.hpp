#pragma once

#include "geometry/vector.hpp"
#include "vision/flood.hpp"

namespace diorama::maze {

/// A smooth line down the middle of the corridors that `path` takes, with the same ends and on the same side of every
/// wall. A whole number is the centre of a pixel.
[[nodiscard]] std::vector<Vec2> centered_line(const Path& path, const Bitmap& walls, double corridor_px);

/// The path itself in few points: its corners, and the pixels beside them, which keep a spline on the straights.
[[nodiscard]] std::vector<Vec2> exact_line(const Path& path);

} // namespace diorama::maze
