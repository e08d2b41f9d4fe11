#pragma once

#include "geometry/vector.hpp"

#include <glm/mat3x3.hpp>

#include <vector>

namespace diorama::wire {

/// The size of the picture in pixels.
using Size = glm::ivec2;

/// A camera in the subject's frame. Its axis meets the exact centre of the picture.
struct Camera {
    Vec3 eye{0};
    /// Columns: right, up, and back from what it sees. Right-handed.
    glm::dmat3 axes{1};
    /// Half the height of the picture: in the subject's units when orthographic, else at a depth of 1.
    double half_height = 1;
    bool orthographic = false;
};

/// The `half_height` of a perspective with this vertical field of view.
[[nodiscard]] double half_height_for(double fov_deg);

/// The axes of a camera that looks against `back`, with `up` towards the top of its picture. Looking along `up`, it has
/// x to the right.
[[nodiscard]] glm::dmat3 camera_axes(const Vec3& back, const Vec3& up);

/// Those of a level camera.
[[nodiscard]] inline glm::dmat3 camera_axes(const Vec3& back, UpAxis up) {
    return camera_axes(back, world_to_file({0, 0, 1}, up));
}

struct Spin {
    int axis = 0; ///< 0, 1 or 2 for x, y or z.
    double degrees = 0;
};

/// What the subject does in each frame: it turns about `pivot`, by each spin in order, and then moves.
struct Motion {
    std::vector<Spin> spins;
    Vec3 move{0};
    Vec3 pivot{0};

    [[nodiscard]] bool is_still() const { return spins.empty() && move == Vec3(0); }

    /// The camera that sees the subject at rest as `camera` sees it in `frame`. So positions are never moved.
    [[nodiscard]] Camera undo(Camera camera, double frame) const;
};

} // namespace diorama::wire
