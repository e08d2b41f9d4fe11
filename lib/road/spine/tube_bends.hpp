#pragma once

#include "road/line/frames.hpp"

namespace diorama::road {

/// A tube is repaired on its four sides, which is right only for a bend towards one of them. This gives, for each
/// station, the cosine and sine of the roll that turns its left or right side into the nearest tight or sharp bend.
/// Empty if there is no such bend.
[[nodiscard]] std::vector<Vec2> rolls_into_bends(const Centerline& line, const Frames& frames);

} // namespace diorama::road
