#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace diorama {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

/// Positive where `b` lies counter-clockwise of `a`, with y up.
[[nodiscard]] inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// A quarter turn counter-clockwise, with y up.
[[nodiscard]] inline Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

template <class Vec>
[[nodiscard]] auto length_squared(const Vec& v) {
    return glm::dot(v, v);
}

/// `v` at length 1, or `fallback` where it has no direction.
template <class Vec>
[[nodiscard]] Vec unit_or(const Vec& v, const Vec& fallback) {
    const auto size = glm::length(v);
    return size > 0 ? v / size : fallback;
}

/// The axis that points up in a model file. The world has Z up.
enum class UpAxis { y, z };

[[nodiscard]] inline Vec3 world_to_file(const Vec3& p, UpAxis up) {
    return up == UpAxis::y ? Vec3{p.x, p.z, -p.y} : p;
}

} // namespace diorama
