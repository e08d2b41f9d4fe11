#pragma once

#include "base/io/input.hpp"
#include "wire/camera/camera.hpp"

#include <optional>

namespace diorama::wire {

/// A way through the world (Z up), such as a road's centreline.
struct CameraPath {
    std::vector<Vec3> points;
    std::vector<Vec3> ups;         ///< At each point, the direction away from the road.
    std::vector<double> distances; ///< Along the way to each point; for a loop, one more.
    std::vector<double> times;     ///< One for each distance, never falling.
    bool closed = false;
    std::vector<std::string> warnings;
};

/// Reads a table with the columns `x` and `y`, and optionally `z`, `t`, `up_x`, `up_y`, `up_z` and `closed`. Without
/// times the speed is even. Without ups the path is level across, and upside down only over the top of a loop. Without
/// `closed`, a path whose ends are about a step apart is a loop. Throws Error, with the line.
[[nodiscard]] CameraPath read_camera_path(const Document& text);

struct PathCameraOptions {
    double eye_height = 1.5;
    std::optional<double> look_ahead; ///< Along the path; by default in proportion to the height.
};

/// `camera` moved to where it is after `share` (0 to 1) of the path's time, looking ahead along it.
[[nodiscard]] Camera camera_on_path(Camera camera, const CameraPath& path, const PathCameraOptions& options,
                                    double share, UpAxis up);

} // namespace diorama::wire
