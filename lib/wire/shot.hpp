#pragma once

#include "wire/camera_path.hpp"
#include "wire/framing.hpp"

namespace diorama::wire {

struct ShotOptions {
    Size size{800, 800};
    std::size_t frames = 1;
    Aim aim;
    std::vector<Spin> spins; ///< With no motion and no path, several frames make one full turn.
    std::optional<Vec3> move;
    std::optional<CameraPath> path; ///< In place of the aim's eye, target and bearing.
    Seat seat;
};

/// Where the camera is in each frame. That depends on the frame's number alone, so any range can be drawn by itself.
class Shot {
public:
    /// Framing keeps `border_px` free for the width of the lines. Throws Error for an aim that has no direction.
    Shot(ShotOptions options, const Subject& scene, double border_px);

    [[nodiscard]] Camera camera(std::size_t frame) const;
    [[nodiscard]] Size size() const { return options_.size; }

private:
    ShotOptions options_;
    UpAxis up_;
    Motion motion_;
    Camera camera_;
};

} // namespace diorama::wire
