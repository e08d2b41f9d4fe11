#include "envsim/site/face.hpp"

#include "base/maths.hpp"

namespace diorama::envsim {
namespace {

template <class Vec>
double nearest_fraction(const Vec& point, const Vec& start, const Vec& way) {
    const double length = length_squared(way);
    return length > 0 ? std::clamp(glm::dot(point - start, way) / length, 0.0, 1.0) : 0;
}

/// Of the leg from `from` by `way`, to the segment from `start` by `edge`.
Approach approach_to_edge(const Vec3& from, const Vec3& way, const Vec3& start, const Vec3& edge) {
    const Vec3 normal = glm::cross(way, edge);
    const double skew = length_squared(normal);
    const double on_line = skew > 0 ? glm::dot(glm::cross(start - from, edge), normal) / skew : 0;
    const Vec3 on_edge = start + edge * nearest_fraction(from + way * std::clamp(on_line, 0.0, 1.0), start, edge);
    const double fraction = nearest_fraction(on_edge, from, way);
    return {length_squared(from + way * fraction - on_edge), fraction};
}

/// Any direction that is square to `unit`.
Vec3 square_to(const Vec3& unit) {
    return glm::normalize(glm::cross(unit, std::abs(unit.z) < 0.5 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
}

} // namespace

Face Face::turned(const Vec3& centre, Vec2 size, const Vec3& roll_pitch_yaw_deg) {
    const maths::SinCos roll = maths::sin_cos_deg(roll_pitch_yaw_deg.x);
    const maths::SinCos pitch = maths::sin_cos_deg(roll_pitch_yaw_deg.y);
    const maths::SinCos yaw = maths::sin_cos_deg(roll_pitch_yaw_deg.z);
    const Vec3 forward{yaw.cos * pitch.cos, yaw.sin * pitch.cos, -pitch.sin};
    const Vec3 left{-yaw.sin, yaw.cos, 0};
    const Vec3 up{yaw.cos * pitch.sin, yaw.sin * pitch.sin, pitch.cos};
    return {.centre = centre,
            .along = forward,
            .across = roll.cos * left + roll.sin * up,
            .normal = roll.cos * up - roll.sin * left,
            .half_size = size / 2.0};
}

Face Face::rectangle(const Vec3& corner, const Vec3& side, const Vec3& next_side) {
    const Vec2 size(glm::length(side), glm::length(next_side));
    const Vec3 along = unit_or(side, Vec3(1, 0, 0));
    const Vec3 across = size.y > thickness_m ? next_side / size.y : square_to(along);
    return {corner + (side + next_side) / 2.0, along, across, glm::cross(along, across), size / 2.0};
}

Face Face::triangle(Vec3 a, Vec3 b, Vec3 c) {
    // On its longest side, the apex is above the base.
    while (length_squared(b - a) < std::max(length_squared(c - b), length_squared(a - c))) {
        std::swap(a, b);
        std::swap(b, c);
    }
    const Vec3 along = unit_or(b - a, Vec3(1, 0, 0));
    const double to_apex = glm::dot(c - a, along);
    Face face = rectangle(a, b - a, glm::cross(glm::cross(along, c - a), along));
    if (face.half_size.y > thickness_m) face.apex_x = to_apex - face.half_size.x;
    return face;
}

Vec2 Face::nearest_in_triangle(Vec2 foot) const {
    if (foot.y <= -half_size.y) return {std::clamp(foot.x, -half_size.x, half_size.x), -half_size.y};
    const Vec2 apex(apex_x, half_size.y);
    const Vec2 to_left = -half_size - apex;
    const Vec2 to_right = Vec2(half_size.x, -half_size.y) - apex;
    const bool is_left = cross(to_left, foot - apex) < 0;
    const bool is_right = cross(to_right, foot - apex) > 0;
    if (!is_left && !is_right) return foot;
    const Vec2& side = is_left && (!is_right || glm::dot(foot - apex, to_left) > 0) ? to_left : to_right;
    return apex + side * nearest_fraction(foot, apex, side);
}

Approach Face::approach(const Vec3& from, const Vec3& to) const {
    // The distance to a convex shape falls and then rises along a line, so most short legs are nearest at an end.
    const Vec3 start(foot_of(from), height_of(from));
    const Vec3 end(foot_of(to), height_of(to));
    const auto gap_at = [&](const Vec3& point) { return point - Vec3(nearest_foot(Vec2(point)), 0); };
    if (const Vec3 gap = gap_at(start); glm::dot(gap, end - start) >= 0) return {length_squared(gap), 0};
    if (const Vec3 gap = gap_at(end); glm::dot(gap, end - start) < 0) return {length_squared(gap), 1};
    if (start.z != end.z && start.z * end.z <= 0)
        if (const std::optional<double> fraction = meeting(from, to)) return {0, *fraction};
    Approach best{length_squared(gap_at(end)), 1};
    const Corners around = corners();
    for (std::size_t i = 0; i < around.count; ++i) {
        const Approach edge = approach_to_edge(from, to - from, around.points[i], around.after(i) - around.points[i]);
        if (std::pair(edge.distance_squared, edge.fraction) < std::pair(best.distance_squared, best.fraction))
            best = edge;
    }
    return best;
}

LegRange Face::shadow(const Vec3& from, const Vec3& to, const Vec3& target, bool is_direction) const {
    const double facing = is_direction ? glm::dot(target, normal) : height_of(target);
    const double sign = facing > 0 ? 1 : -1;
    LegRange range;
    range.keep_where_positive(-sign * height_of(from), -sign * height_of(to));
    if (range.empty() || facing == 0) return {1, 0};
    const Corners around = corners();
    for (std::size_t i = 0; i < around.count && !range.empty(); ++i) {
        const Vec3& corner = around.points[i];
        const Vec3 inward = sign * glm::cross(is_direction ? target : target - corner, around.after(i) - corner);
        range.keep_where_positive(glm::dot(inward, from - corner), glm::dot(inward, to - corner));
    }
    return range;
}

Corners Face::corners() const {
    const Vec2 mirrored{half_size.x, -half_size.y};
    if (is_triangle()) return {{point_at(-half_size), point_at(mirrored), point_at({apex_x, half_size.y})}, 3};
    return {{point_at(-half_size), point_at(mirrored), point_at(half_size), point_at(-mirrored)}, 4};
}

Box3 Face::box() const {
    Box3 bounds;
    for (const Vec3& corner : corners()) bounds.add(corner);
    return bounds;
}

} // namespace diorama::envsim
