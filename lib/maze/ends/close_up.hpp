#pragma once

#include "maze/ends/signs.hpp"
#include "maze/walls/page.hpp"

namespace diorama::maze {

/// The lightness in and just round `box`, at `zoom` times the size. Beyond the picture, its edge runs on.
[[nodiscard]] Image close_up(const Image& image, const Box2& box, double zoom = 2);

/// The signs in `tone` within `reach_px` of `at`, once for each tilt and each strength of ink at which they are seen.
[[nodiscard]] Signs signs_round(Pixel at, int reach_px, const Image& image, Scale scale, WallTone tone);

} // namespace diorama::maze
