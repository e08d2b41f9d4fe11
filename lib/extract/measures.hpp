#pragma once

#include "base/statistics.hpp"
#include "geometry/box.hpp"
#include "vision/bitmap.hpp"

#include <algorithm>
#include <vector>

/// Small measures that several stages take.
namespace diorama::extract {

/// The longer side of the box round some points.
[[nodiscard]] inline double extent_of(const std::vector<Vec2>& points) {
    const Vec2 size = bounds_of(points).size();
    return std::max({size.x, size.y, 0.0});
}

[[nodiscard]] inline bool covers(const Bitmap& mask, Vec2 at) {
    return mask.test(Pixel(at + 1.5) - 1); // quicker than rounding down, and the same inside the mask
}

/// At length 1, or zero where the points are the same.
[[nodiscard]] inline Vec2 direction(Vec2 from, Vec2 to) {
    return unit_or(to - from, Vec2{0});
}

/// The direction of a path at one of its points, from the points on either side.
[[nodiscard]] inline Vec2 tangent_at(const std::vector<Vec2>& points, bool closed, std::size_t index) {
    const std::size_t last = points.size() - 1;
    const std::size_t before_first = closed ? last : 0;
    const std::size_t after_last = closed ? 0 : last;
    return direction(points[index > 0 ? index - 1 : before_first], points[index < last ? index + 1 : after_last]);
}

/// Nearly the square of the angle in radians between two unit directions, without the cost of an arc cosine.
[[nodiscard]] inline double squared_turn(double squared_chord) {
    return squared_chord * (1 + squared_chord / 3);
}

[[nodiscard]] inline double squared_turn(Vec2 before, Vec2 after) {
    return squared_turn(length_squared(after - before));
}

} // namespace diorama::extract
