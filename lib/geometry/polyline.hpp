#pragma once

#include "geometry/vector.hpp"

#include <cstddef>
#include <vector>

/// Paths of straight segments, for `Vec2` and `Vec3`. A closed path does not repeat its first point: its last segment
/// leads back to it. Repeated points are allowed.
namespace diorama {

[[nodiscard]] constexpr std::size_t segment_count(std::size_t points, bool closed) {
    return closed || points == 0 ? points : points - 1;
}

template <class Vec>
[[nodiscard]] double path_length(const std::vector<Vec>& points, bool closed);

/// The distance along the path to each point, from 0. A closed path gets one entry more, so `back()` is the length.
template <class Vec>
[[nodiscard]] std::vector<double> distances_along(const std::vector<Vec>& points, bool closed);

/// The point at `distance` along a path that is not empty, given its `distances_along`.
/// Beyond the ends, a closed path goes round again and an open one stops.
template <class Vec>
[[nodiscard]] Vec point_along(const std::vector<Vec>& points, const std::vector<double>& distances, double distance);

/// Evenly spaced points, as near `spacing` apart as divides the length. Keeps the first point, and an open path's last.
template <class Vec>
[[nodiscard]] std::vector<Vec> resample(const std::vector<Vec>& points, bool closed, double spacing);

/// The rising indices of the points that keep the path within `tolerance` of itself (Douglas and Peucker, 1973).
/// Always holds 0, and an open path's last index.
template <class Vec>
[[nodiscard]] std::vector<std::size_t> simplify(const std::vector<Vec>& points, bool closed, double tolerance);

/// A Gaussian blur along the path, `sigma` counted in points. An open path keeps its ends, and a straight stays
/// straight. Also for a `double` at each point, such as a width.
template <class Value>
[[nodiscard]] std::vector<Value> smooth(const std::vector<Value>& points, bool closed, double sigma);

/// How far along the segment from `a` to `b`, from 0 to 1, it comes nearest to `point`.
template <class Vec>
[[nodiscard]] double nearest_share(const Vec& point, const Vec& a, const Vec& b) {
    const double squared = length_squared(b - a);
    return squared > 0 ? glm::clamp(glm::dot(point - a, b - a) / squared, 0.0, 1.0) : 0.0;
}

template <class Vec>
[[nodiscard]] double distance_to_segment(const Vec& point, const Vec& a, const Vec& b) {
    return glm::distance(point, a + nearest_share(point, a, b) * (b - a));
}

/// Positive for a loop that runs counter-clockwise, with y up.
[[nodiscard]] double signed_area(const std::vector<Vec2>& loop);

} // namespace diorama
