#pragma once

#include "geometry/box.hpp"

#include <array>
#include <optional>

namespace diorama::envsim {

/// The shape of a boundary: a two-sided rectangle in space. Lengths are metres.
struct Rectangle {
    Vec3 centre{};
    Vec3 along{1, 0, 0}; ///< Its own x, y and z axes.
    Vec3 across{0, 1, 0};
    Vec3 normal{0, 0, 1};
    Vec2 half_size{};

    /// Turned by Rz(yaw) Ry(pitch) Rx(roll).
    [[nodiscard]] static Rectangle turned(const Vec3& centre, Vec2 size, const Vec3& roll_pitch_yaw_deg);

    [[nodiscard]] double height_of(const Vec3& point) const { return glm::dot(point - centre, normal); }
    [[nodiscard]] Vec2 foot_of(const Vec3& point) const {
        return {glm::dot(point - centre, along), glm::dot(point - centre, across)};
    }
    [[nodiscard]] Vec3 point_at(Vec2 foot) const { return centre + foot.x * along + foot.y * across; }

    /// How far the point's foot lies beyond the edges, along each axis.
    [[nodiscard]] Vec2 overhang(const Vec3& point) const { return glm::max(glm::abs(foot_of(point)) - half_size, 0.0); }

    [[nodiscard]] double distance_squared(const Vec3& point) const {
        const double height = height_of(point);
        return length_squared(overhang(point)) + height * height;
    }
    [[nodiscard]] Vec3 nearest_point(const Vec3& point) const {
        return point_at(glm::clamp(foot_of(point), -half_size, half_size));
    }

    /// 1 on the side of the normal, -1 on the other, 0 in the plane.
    [[nodiscard]] int side_of(const Vec3& point) const {
        const double height = height_of(point);
        return static_cast<int>(height > thickness_m) - static_cast<int>(height < -thickness_m);
    }

    /// Where a segment meets the rectangle, edges included. Its ends must differ in `side_of`.
    [[nodiscard]] std::optional<Vec3> meeting_point(const Vec3& from, const Vec3& to) const {
        const double height = height_of(from);
        const Vec3 point = from + (to - from) * glm::clamp(height / (height - height_of(to)), 0.0, 1.0);
        return length_squared(overhang(point)) <= thickness_m * thickness_m ? std::optional(point) : std::nullopt;
    }

    /// Whether it stands between the points. One that lies on it sees both sides, as a mast on the ground does.
    [[nodiscard]] bool separates(const Vec3& from, const Vec3& to) const {
        return side_of(from) * side_of(to) < 0 && meeting_point(from, to);
    }

    /// Counter-clockwise about the normal.
    [[nodiscard]] std::array<Vec3, 4> corners() const;

    /// Absorbs the rounding of a rotation, so that a pose typed on a wall lies on it.
    static constexpr double thickness_m = 1e-9;
};

} // namespace diorama::envsim
