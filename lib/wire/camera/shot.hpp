#pragma once

#include "wire/camera/camera_path.hpp"
#include "wire/camera/framing.hpp"

namespace diorama::wire {

struct ShotOptions {
    Viewport viewport{.size = {800, 800}};
    std::size_t frames = 1;
    Aim aim;
    std::vector<Spin> spins; ///< With no motion and no path, several frames make one full turn.
    std::optional<Vec3> move;
    std::optional<CameraPath> path; ///< In place of the aim's eye, target and bearing.
    PathCameraOptions path_camera;
};

/// Where the camera is in each frame. That depends on the frame's number alone, so any range can be drawn by itself.
class Shot {
public:
    /// Throws Error as `place_camera` does.
    Shot(ShotOptions options, const Subject& subject);

    [[nodiscard]] Camera camera(std::size_t frame) const;
    [[nodiscard]] Size size() const { return options_.viewport.size; }
    [[nodiscard]] std::size_t frames() const { return options_.frames; }

private:
    ShotOptions options_;
    UpAxis up_;
    Vec3 origin_;
    Motion motion_;
    Camera camera_;
};

} // namespace diorama::wire
