#pragma once

#include "geometry/vector.hpp"

#include <functional>
#include <vector>

namespace diorama {

/// By how much a path turns at `corner`, from 0 to pi; 0 if two of the points are equal.
[[nodiscard]] double turn_rad(const Vec2& from, const Vec2& corner, const Vec2& to);
[[nodiscard]] double turn_rad(const Vec3& from, const Vec3& corner, const Vec3& to);

/// The one judge of whether a path that does not say so is meant as a loop: its ends meet, or they are about as close
/// as its other points and face each other. For `Vec2` and `Vec3`. Repeated points are allowed.
template <class Vec>
[[nodiscard]] bool looks_closed(const std::vector<Vec>& points);

/// The rising indices of the points that are left when tangles are cut short: runs of points that turn by more than
/// `most_turning_rad` in all without getting `radius_at(i)` away from the point `i` before them.
[[nodiscard]] std::vector<std::size_t> untangled(const std::vector<Vec2>& points, double most_turning_rad,
                                                 const std::function<double(std::size_t)>& radius_at);

} // namespace diorama
