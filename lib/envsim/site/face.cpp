#include "envsim/site/face.hpp"

#include "base/maths.hpp"

namespace diorama::envsim {

Rectangle Rectangle::turned(const Vec3& centre, Vec2 size, const Vec3& roll_pitch_yaw_deg) {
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

std::array<Vec3, 4> Rectangle::corners() const {
    const Vec2 mirrored{half_size.x, -half_size.y};
    return {point_at(-half_size), point_at(mirrored), point_at(half_size), point_at(-mirrored)};
}

} // namespace diorama::envsim
