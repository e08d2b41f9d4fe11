#pragma once

#include "wire/camera/camera.hpp"
#include "wire/model/subject.hpp"

#include <optional>

namespace diorama::wire {

/// Where the camera stands, in degrees: to the right of the subject's front, and above it.
struct Bearing {
    double azimuth_deg = 0;
    double elevation_deg = 0;

    bool operator==(const Bearing&) const = default;
};

/// Places are in the coordinates of the file.
struct Aim {
    std::optional<Vec3> eye;
    std::optional<Vec3> target;     ///< With an eye, by default the centre of the subject.
    std::optional<Bearing> bearing; ///< Without an eye; by default from the front right, and above.
    double fov_deg = 40;            ///< Vertical.
    bool orthographic = false;      ///< With an eye, it shows as much as perspective does at the target.
    /// In place of framing, for a parallel view: a true scale.
    std::optional<double> pixels_per_unit;
};

/// The picture, and how much of it the subject may take.
struct Viewport {
    Size size;
    double fill = 0.9;    ///< A share of the width or the height,
    double border_px = 0; ///< less this on each side, for the width of the lines.
};

/// The camera for `aim`. Without an eye it comes as close as it can while the subject stays within the viewport in all
/// the frames of its motion. Throws Error when the eye is at the target, and when a true scale does not fit.
[[nodiscard]] Camera place_camera(const Aim& aim, const Subject& subject, const Motion& motion, std::size_t frames,
                                  const Viewport& viewport);

} // namespace diorama::wire
