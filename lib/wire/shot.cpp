#include "wire/shot.hpp"

namespace diorama::wire {

Shot::Shot(ShotOptions options, const Subject& scene, double border_px)
    : options_(std::move(options)), up_(scene.up),
      motion_{.spins = options_.spins, .move = options_.move.value_or(Vec3(0)), .pivot = scene.bounds.centre()} {
    if (options_.path) {
        camera_.half_height = half_height_for(options_.aim.fov_deg);
        return;
    }
    if (options_.spins.empty() && !options_.move && options_.frames > 1)
        motion_.spins = {{.axis = up_ == UpAxis::y ? 1 : 2, .degrees = 360 / static_cast<double>(options_.frames)}};
    camera_ = place_camera(options_.aim, scene, motion_, options_.frames, options_.size, border_px);
}

Camera Shot::camera(std::size_t frame) const {
    const auto number = static_cast<double>(frame);
    const double share = number / static_cast<double>(options_.frames);
    return motion_.undo(options_.path ? ride(camera_, *options_.path, options_.seat, share, up_) : camera_, number);
}

} // namespace diorama::wire
