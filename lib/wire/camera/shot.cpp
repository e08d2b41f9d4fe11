#include "wire/camera/shot.hpp"

namespace diorama::wire {

Shot::Shot(ShotOptions options, const Subject& subject)
    : options_(std::move(options)), up_(subject.up), origin_(subject.origin),
      motion_{.spins = options_.spins, .move = options_.move.value_or(Vec3(0)), .pivot = subject.bounds.centre()} {
    if (options_.path) {
        camera_.half_height = half_height_for(options_.aim.fov_deg);
        return;
    }
    if (options_.spins.empty() && !options_.move && options_.frames > 1)
        motion_.spins = {{.axis = up_ == UpAxis::y ? 1 : 2, .degrees = 360 / static_cast<double>(options_.frames)}};
    camera_ = place_camera(options_.aim, subject, motion_, options_.frames, options_.viewport);
}

Camera Shot::camera(std::size_t frame) const {
    const auto number = static_cast<double>(frame);
    if (!options_.path) return motion_.undo(camera_, number);
    Camera camera = camera_on_path(camera_, *options_.path, options_.path_camera,
                                   number / static_cast<double>(options_.frames), up_);
    camera.eye -= origin_;
    return motion_.undo(camera, number);
}

} // namespace diorama::wire
