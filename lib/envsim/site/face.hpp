#pragma once

#include "envsim/table.hpp"
#include "geometry/box.hpp"

#include <array>
#include <optional>

namespace diorama::envsim {

/// The point of a leg that is nearest to something.
struct Approach {
    double distance_squared = std::numeric_limits<double>::infinity();
    double fraction = 0; ///< From 0 at the leg's start to 1 at its end.
};

/// The point at a fraction of a leg. It is exact at both ends.
[[nodiscard]] inline Vec3 point_on_leg(const Vec3& from, const Vec3& to, double fraction) {
    return fraction == 1 ? to : from + (to - from) * fraction;
}

/// Narrows a range of fractions to where a quantity that changes evenly along the leg is not negative.
struct LegRange {
    double first = 0;
    double last = 1;

    void keep_where_positive(double at_start, double at_end) {
        if (at_start < 0 && at_end < 0) last = -1;
        if ((at_start < 0) == (at_end < 0)) return;
        const double zero = at_start / (at_start - at_end);
        first = at_start < 0 ? std::max(first, zero) : first;
        last = at_start < 0 ? last : std::min(last, zero);
    }
    [[nodiscard]] bool empty() const { return first > last; }
};

/// Three or four points, counter-clockwise.
struct Corners {
    std::array<Vec3, 4> points{};
    std::size_t count = 0;

    [[nodiscard]] const Vec3* begin() const { return points.data(); }
    [[nodiscard]] const Vec3* end() const { return points.data() + count; }
    [[nodiscard]] const Vec3& after(std::size_t corner) const { return points[(corner + 1) % count]; }
};

/// A flat, two-sided piece of a boundary: a rectangle, or a triangle that stands on the rectangle's lower side and
/// touches its upper one. Lengths are metres.
struct Face {
    Vec3 centre{};
    Vec3 along{1, 0, 0}; ///< Its own x, y and z axes.
    Vec3 across{0, 1, 0};
    Vec3 normal{0, 0, 1};
    Vec2 half_size{};
    double apex_x = missing; ///< Of a triangle.
    std::uint32_t boundary = 0;
    std::uint32_t solid = none;

    /// A rectangle, turned by Rz(yaw) Ry(pitch) Rx(roll).
    [[nodiscard]] static Face turned(const Vec3& centre, Vec2 size, const Vec3& roll_pitch_yaw_deg);
    /// A rectangle from its corner and two sides, which are square to each other. The first has a length.
    [[nodiscard]] static Face rectangle(const Vec3& corner, const Vec3& side, const Vec3& next_side);
    /// Not all three are the same point.
    [[nodiscard]] static Face triangle(Vec3 a, Vec3 b, Vec3 c);

    [[nodiscard]] bool is_triangle() const { return !std::isnan(apex_x); }

    [[nodiscard]] double height_of(const Vec3& point) const { return glm::dot(point - centre, normal); }
    [[nodiscard]] Vec2 foot_of(const Vec3& point) const {
        return {glm::dot(point - centre, along), glm::dot(point - centre, across)};
    }
    [[nodiscard]] Vec3 point_at(Vec2 foot) const { return centre + foot.x * along + foot.y * across; }

    /// In the face's own plane, the nearest point that belongs to it.
    [[nodiscard]] Vec2 nearest_foot(Vec2 foot) const {
        return is_triangle() ? nearest_in_triangle(foot) : glm::min(glm::max(foot, -half_size), half_size);
    }

    /// How far the point's foot lies beyond the edges.
    [[nodiscard]] Vec2 overhang(const Vec3& point) const {
        const Vec2 foot = foot_of(point);
        return foot - nearest_foot(foot);
    }

    [[nodiscard]] double distance_squared(const Vec3& point) const {
        const double height = height_of(point);
        return length_squared(overhang(point)) + height * height;
    }
    [[nodiscard]] Vec3 nearest_point(const Vec3& point) const { return point_at(nearest_foot(foot_of(point))); }

    /// Exact, for the whole of a straight leg.
    [[nodiscard]] Approach approach(const Vec3& from, const Vec3& to) const;

    /// 1 on the side of the normal, -1 on the other, 0 in the plane.
    [[nodiscard]] int side_of(const Vec3& point) const {
        const double height = height_of(point);
        return static_cast<int>(height > thickness_m) - static_cast<int>(height < -thickness_m);
    }

    /// The fraction at which a segment meets the face, edges included. Its ends must differ in `side_of`.
    [[nodiscard]] std::optional<double> meeting(const Vec3& from, const Vec3& to) const {
        const double height = height_of(from);
        const double fraction = glm::clamp(height / (height - height_of(to)), 0.0, 1.0);
        const bool meets = length_squared(overhang(from + (to - from) * fraction)) <= thickness_m * thickness_m;
        return meets ? std::optional(fraction) : std::nullopt;
    }

    /// Where it stands between the points, if it does. One that lies on it sees both sides, as a mast on the ground
    /// does.
    [[nodiscard]] std::optional<double> separation(const Vec3& from, const Vec3& to) const {
        return side_of(from) * side_of(to) < 0 ? meeting(from, to) : std::nullopt;
    }

    /// The part of a leg from which the face hides a target: a point, or with `is_direction` one infinitely far.
    [[nodiscard]] LegRange shadow(const Vec3& from, const Vec3& to, const Vec3& target, bool is_direction) const;

    [[nodiscard]] Corners corners() const;
    [[nodiscard]] Box3 box() const;

    /// Within about 30 degrees, so that a drone can stand on it.
    [[nodiscard]] bool is_level() const { return std::abs(normal.z) > 0.85; }
    [[nodiscard]] bool is_upright() const { return std::abs(normal.z) < 0.02; }

    /// Absorbs the rounding of a rotation, also in map coordinates, so that a pose typed on a wall lies on it.
    static constexpr double thickness_m = 1e-8;

private:
    [[nodiscard]] Vec2 nearest_in_triangle(Vec2 foot) const;
};

} // namespace diorama::envsim
