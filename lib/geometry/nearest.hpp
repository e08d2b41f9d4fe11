#pragma once

#include "geometry/polyline.hpp"

#include <array>

/// Where segments and triangles in space come nearest to one another, or meet.
namespace diorama {

using Corners = std::array<Vec3, 3>;

/// How far along each of two segments, from 0 to 1, they come nearest (Ericson, Real-Time Collision Detection, 5.1.9).
[[nodiscard]] inline Vec2 nearest_shares(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from, const Vec3& b_to) {
    const Vec3 a = a_to - a_from;
    const Vec3 b = b_to - b_from;
    const Vec3 normal = glm::cross(a, b);
    const double squared = length_squared(normal);
    const double on_lines = squared > 0 ? glm::dot(glm::cross(b_from - a_from, b), normal) / squared : 0;
    const double on_b = nearest_share(a_from + a * glm::clamp(on_lines, 0.0, 1.0), b_from, b_to);
    return {nearest_share(b_from + b * on_b, a_from, a_to), on_b};
}

[[nodiscard]] inline double distance_between_segments(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from,
                                                      const Vec3& b_to) {
    const Vec2 shares = nearest_shares(a_from, a_to, b_from, b_to);
    return glm::distance(glm::mix(a_from, a_to, shares.x), glm::mix(b_from, b_to, shares.y));
}

/// Whether `point` lies over or under the triangle, its edges included. `normal` is of any length.
[[nodiscard]] inline bool is_over_triangle(const Vec3& point, const Corners& corners, const Vec3& normal) {
    const auto is_inside = [&](const Vec3& from, const Vec3& to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
    };
    return is_inside(corners[0], corners[1]) && is_inside(corners[1], corners[2]) && is_inside(corners[2], corners[0]);
}

[[nodiscard]] inline Vec3 nearest_on_triangle(const Vec3& point, const Corners& corners) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (const double squared = length_squared(normal); squared > 0 && is_over_triangle(point, corners, normal))
        return point - normal * (glm::dot(point - corners[0], normal) / squared);
    Vec3 nearest = corners[0];
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec3& to = corners[(edge + 1) % 3];
        const Vec3 on_edge = glm::mix(corners[edge], to, nearest_share(point, corners[edge], to));
        if (length_squared(on_edge - point) < length_squared(nearest - point)) nearest = on_edge;
    }
    return nearest;
}

/// Whether the segment has an end on each side of the triangle, and passes through it.
[[nodiscard]] inline bool passes_through(const Vec3& from, const Vec3& to, const Corners& corners) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double before = glm::dot(from - corners[0], normal);
    const double after = glm::dot(to - corners[0], normal);
    return before * after < 0 && is_over_triangle(glm::mix(from, to, before / (before - after)), corners, normal);
}

} // namespace diorama
