#pragma once

#include "geometry/globe.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace diorama::envsim {

/// What the x, y and z of a file point to.
enum class Frame {
    ros,    ///< North, west, up: the world's own.
    enu,    ///< East, north, up.
    ned,    ///< North, east, down.
    camera, ///< Right, down, forward.
};

inline constexpr std::array<std::string_view, 4> frame_names{"ros", "enu", "ned", "camera"};

[[nodiscard]] inline std::string_view name_of(Frame frame) {
    return frame_names.at(static_cast<std::size_t>(frame));
}

[[nodiscard]] inline Vec3 to_world(const Vec3& p, Frame frame) {
    switch (frame) {
    case Frame::enu: return {p.y, -p.x, p.z};
    case Frame::ned: return {p.x, -p.y, -p.z};
    case Frame::camera: return {p.z, -p.x, -p.y};
    default: return p;
    }
}

/// Where the world's origin lies on the globe, as far as that is known.
struct Home {
    std::optional<LonLat> place;
    std::optional<double> altitude_m;
};

/// The least type of fix with an altitude, in MAVLink and the autopilots.
inline constexpr int fix_in_3d = 3;

/// Receivers and missions write 0,0 where they have no place.
[[nodiscard]] inline bool is_fix(LonLat place) {
    return place != LonLat{} && is_on_globe(place);
}

} // namespace diorama::envsim
