#pragma once

#include "wire/camera.hpp"
#include "wire/scene.hpp"

#include <optional>

namespace diorama::wire {

/// Where the camera stands, in degrees: to the right of the scene's front, and above it.
struct Bearing {
    double azimuth_deg = 0;
    double elevation_deg = 0;

    bool operator==(const Bearing&) const = default;
};

struct Aim {
    std::optional<Vec3> eye;
    std::optional<Vec3> target;     ///< With an eye, by default the centre of the scene.
    std::optional<Bearing> bearing; ///< Without an eye; by default from the front right, and above.
    double fov_deg = 40;            ///< Vertical.
    bool orthographic = false;      ///< With an eye, it shows as much as perspective does at the target.
};

/// The camera for `aim`. Without an eye it comes as close as it can while the scene stays within the picture, less
/// `border_px` and a margin, in all the frames of its motion. Throws Error when the eye is at the target.
[[nodiscard]] Camera place_camera(const Aim& aim, const Subject& scene, const Motion& motion, std::size_t frames,
                                  Size size, double border_px);

} // namespace diorama::wire
