#pragma once

#include "geometry/vector.hpp"

namespace diorama {

/// `vector` after the least rotation that takes the unit vector `from` to `to`. It is square to `from`.
/// Where `to` points straight back, it stays as it is.
[[nodiscard]] inline Vec3 carried(const Vec3& vector, const Vec3& from, const Vec3& to) {
    const double alike = 1 + glm::dot(from, to);
    return alike > 1e-9 ? vector - glm::dot(vector, to) / alike * (from + to) : vector;
}

} // namespace diorama
