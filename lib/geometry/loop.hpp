#pragma once

#include "geometry/vector.hpp"

#include <vector>

namespace diorama {

/// By how much a path turns at `corner`, from 0 to pi; 0 if two of the points are equal.
[[nodiscard]] double turn_rad(const Vec2& from, const Vec2& corner, const Vec2& to);
[[nodiscard]] double turn_rad(const Vec3& from, const Vec3& corner, const Vec3& to);

/// The one judge of whether a path that does not say so is meant as a loop: its ends meet, or they are about as close
/// as its other points and face each other. For `Vec2` and `Vec3`. Repeated points are allowed.
template <class Vec>
[[nodiscard]] bool looks_closed(const std::vector<Vec>& points);

} // namespace diorama
