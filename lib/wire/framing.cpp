#include "wire/framing.hpp"

#include "base/error.hpp"
#include "base/maths.hpp"

#include <algorithm>
#include <numbers>

namespace diorama::wire {
namespace {

/// How much of the picture's width or height the scene spans.
constexpr double fill = 0.9;

/// Framing looks at every point in every frame up to this many, and beyond it at fewer of each.
constexpr std::size_t affordable_points = 1'000'000;
constexpr std::size_t most_frames_sampled = 720;

/// The lowest and the highest point in each column of a grid. They reach as far as all the points do, in any
/// direction, to within one column: well inside the margin.
std::vector<glm::vec3> outermost(const Subject& scene) {
    constexpr std::size_t columns = 128;
    const Vec2 extent = glm::max(Vec2(scene.bounds.size()), Vec2(std::numeric_limits<float>::min()));
    std::vector<std::array<const glm::vec3*, 2>> ends(columns * columns);
    for (const glm::vec3& point : scene.positions) {
        const Vec2 cell = (Vec2(point) - Vec2(scene.bounds.low)) / extent * (columns - 0.5);
        auto& [low, high] = ends[static_cast<std::size_t>(cell.y) * columns + static_cast<std::size_t>(cell.x)];
        if (low == nullptr || point.z < low->z) low = &point;
        if (high == nullptr || point.z > high->z) high = &point;
    }
    std::vector<glm::vec3> points;
    for (const auto& [low, high] : ends) {
        if (low != nullptr) points.push_back(*low);
        if (high != low) points.push_back(*high);
    }
    return points;
}

/// All the frames, or an irregular spread of them that no spin keeps in step with, the first and last included.
std::vector<double> sample_frames(std::size_t frames) {
    std::vector<double> sample;
    for (std::size_t index = 0; index < std::min(frames - 1, most_frames_sampled); ++index) {
        const double scattered = glm::fract(static_cast<double>(index) * std::numbers::phi);
        sample.push_back(frames - 1 <= most_frames_sampled ? static_cast<double>(index)
                                                           : std::floor(scattered * static_cast<double>(frames)));
    }
    sample.push_back(static_cast<double>(frames - 1));
    return sample;
}

/// Everywhere that the scene goes, in the axes of a camera and from its eye.
class Sweep {
public:
    Sweep(const Subject& scene, const Motion& motion, std::size_t frames, const Camera& camera)
        : points_(scene.positions) {
        for (const double frame : sample_frames(motion.is_still() ? 1 : frames))
            cameras_.push_back(motion.undo(camera, frame));
        if (cameras_.size() > 1 && points_.size() * cameras_.size() > affordable_points)
            points_ = fewer_ = outermost(scene);
    }

    /// In x and y: where the four planes that lean in by `slope` and just enclose the sweep cross z = 0.
    /// In z: its plain extent.
    [[nodiscard]] Box3 extent(Vec2 slope) const {
        Box3 box;
        for (const Camera& camera : cameras_) {
            for (const glm::vec3& point : points_) {
                const Vec3 seen = (Vec3(point) - camera.eye) * camera.axes;
                const Vec3 lean(slope * seen.z, 0);
                box.add(Box3{seen - lean, seen + lean});
            }
        }
        return box;
    }

private:
    std::span<const glm::vec3> points_;
    std::vector<glm::vec3> fewer_;
    std::vector<Camera> cameras_;
};

Bearing default_bearing(const Subject& scene) {
    const Vec3 size = scene.bounds.size();
    const double height = scene.up == UpAxis::y ? size.y : size.z;
    const bool lies_flat = height < 0.15 * std::min(size.x, scene.up == UpAxis::y ? size.z : size.y);
    return {30, lies_flat ? 45.0 : 20.0}; // a road or a terrain shows its plan only from well above
}

Vec3 direction_of(Bearing bearing, UpAxis up) {
    const maths::SinCos around = maths::sin_cos_deg(bearing.azimuth_deg);
    const maths::SinCos above = maths::sin_cos_deg(bearing.elevation_deg);
    return world_to_file({around.sin * above.cos, -around.cos * above.cos, above.sin}, up);
}

/// Half the width and height that hold `extent`, about its own middle or else about the axis.
Vec2 half_span(const Box3& extent, bool keeps_axis) {
    return keeps_axis ? Vec2(glm::max(extent.high, -extent.low)) : Vec2(extent.size()) / 2.0;
}

/// How far the eye must move, in its own axes, for the sweep to fit planes of the given slopes.
Vec3 perspective_offset(const Sweep& sweep, Vec2 slope, bool keeps_axis, double clearance) {
    Box3 extent = sweep.extent(slope);
    const Vec2 needed = half_span(extent, keeps_axis) / slope;
    const double distance = std::max({needed.x, needed.y, extent.high.z + clearance});
    if (keeps_axis) return {0, 0, distance};
    // One direction has room to spare. Closing its planes in on the outline puts the outline in the middle.
    constexpr int refinements = 3;
    for (int round = 0; round < refinements && distance > 0; ++round)
        extent = sweep.extent(half_span(extent, false) / distance);
    return {Vec2(extent.centre()), distance};
}

Camera look_from(const Vec3& eye, const Vec3& target, Camera camera, UpAxis up) {
    const double distance = glm::distance(eye, target);
    if (!(distance > 0))
        throw Error("--eye: the camera stands at what it looks at", "move it, or give another --target");
    camera.eye = eye;
    camera.axes = camera_axes(eye - target, up);
    if (camera.orthographic) camera.half_height *= distance;
    return camera;
}

} // namespace

Camera place_camera(const Aim& aim, const Subject& scene, const Motion& motion, std::size_t frames, Size size,
                    double border_px) {
    Camera camera{.eye = aim.target.value_or(scene.bounds.centre()),
                  .half_height = half_height_for(aim.fov_deg),
                  .orthographic = aim.orthographic};
    if (aim.eye) return look_from(*aim.eye, camera.eye, camera, scene.up);

    const Bearing bearing = aim.bearing.value_or(default_bearing(scene));
    const Vec3 right = direction_of({bearing.azimuth_deg + 90, 0}, scene.up);
    const Vec3 back = direction_of(bearing, scene.up);
    camera.axes = {right, glm::cross(back, right), back};

    const Sweep sweep(scene, motion, frames, camera);
    // The half width and height that may be filled, where the picture's half height is 1.
    const Vec2 room = glm::max(Vec2(size) * fill - 2 * border_px, Vec2(size) / 2.0) / static_cast<double>(size.y);
    const double diagonal = glm::length(scene.bounds.size());
    const double clearance = diagonal > 0 ? diagonal / 100 : 1;
    if (!camera.orthographic) {
        camera.eye +=
            camera.axes * perspective_offset(sweep, room * camera.half_height, aim.target.has_value(), clearance);
        return camera;
    }
    const Box3 extent = sweep.extent(Vec2(0));
    const Vec2 needed = half_span(extent, aim.target.has_value()) / room;
    camera.half_height = std::max({needed.x, needed.y, clearance / 1000});
    camera.eye += camera.axes * Vec3(aim.target ? Vec2(0) : Vec2(extent.centre()), extent.high.z + clearance);
    return camera;
}

} // namespace diorama::wire
