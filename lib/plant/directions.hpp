#pragma once

#include "geometry/vector.hpp"

#include <cmath>

namespace diorama::plant {

inline constexpr Vec3 upward{0, 0, 1};

/// `v` without its vertical part.
[[nodiscard]] inline Vec3 level(const Vec3& v) {
    return {v.x, v.y, 0};
}

/// The unit vector square to the unit vector `axis` that is nearest to `hint`; any such if `hint` lies along it.
[[nodiscard]] inline Vec3 square_to(const Vec3& axis, const Vec3& hint) {
    const Vec3 rest = hint - axis * glm::dot(hint, axis);
    if (length_squared(rest) > 1e-12 * length_squared(hint)) return glm::normalize(rest);
    return glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
}

} // namespace diorama::plant
