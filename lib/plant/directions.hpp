#pragma once

#include "geometry/vector.hpp"

#include <cmath>

namespace diorama::plant {

/// Growth works in single precision, round each plant's own seed: its speed is bound by memory.
using Vec3f = glm::vec3;

inline constexpr Vec3 upward{0, 0, 1};

/// `v` without its vertical part.
template <class Vec>
[[nodiscard]] Vec level(const Vec& v) {
    return {v.x, v.y, 0};
}

/// The unit vector square to the unit vector `axis` that is nearest to `hint`; any such if `hint` lies along it.
template <class Vec>
[[nodiscard]] Vec square_to(const Vec& axis, const Vec& hint) {
    const Vec rest = hint - axis * glm::dot(hint, axis);
    if (length_squared(rest) > 1e-8F * length_squared(hint)) return glm::normalize(rest);
    return glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? Vec{0, 1, 0} : Vec{1, 0, 0}));
}

} // namespace diorama::plant
