#pragma once

#include "geometry/vector.hpp"

#include <glm/vector_relational.hpp>

#include <limits>

namespace diorama {

/// An axis-aligned box, its faces included. It starts empty.
template <class Vec>
struct Box {
    Vec low{std::numeric_limits<typename Vec::value_type>::infinity()};
    Vec high{-std::numeric_limits<typename Vec::value_type>::infinity()};

    void add(const Vec& point) { add(Box{point, point}); }
    void add(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vec size() const { return high - low; }
    [[nodiscard]] Vec centre() const { return (low + high) / Vec(2); }
    [[nodiscard]] Box grown(typename Vec::value_type margin) const { return {low - margin, high + margin}; }

    [[nodiscard]] bool contains(const Vec& point) const { return overlaps({point, point}); }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return glm::all(glm::lessThanEqual(low, other.high)) && glm::all(glm::lessThanEqual(other.low, high));
    }

    /// Zero inside.
    [[nodiscard]] auto distance_squared(const Vec& point) const {
        return length_squared(point - glm::clamp(point, low, high));
    }
};

using Box2 = Box<Vec2>;
using Box3 = Box<Vec3>;

/// The smallest box round a range of points.
template <class Points>
[[nodiscard]] auto bounds_of(const Points& points) {
    Box<typename Points::value_type> box;
    for (const auto& point : points) box.add(point);
    return box;
}

} // namespace diorama
