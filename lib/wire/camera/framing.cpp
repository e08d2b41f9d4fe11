#include "wire/camera/framing.hpp"

#include "base/error.hpp"
#include "base/maths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace diorama::wire {
namespace {

/// Framing looks at every point in every frame up to this many, and beyond it at fewer of each.
constexpr std::size_t affordable_points = 1'000'000;
constexpr std::size_t most_frames_sampled = 720;

/// The lowest and the highest point in each column of a grid. They reach as far as all the points do, in any
/// direction, to within one column: less than a fiftieth of the subject.
std::vector<glm::vec3> outermost(const Subject& subject) {
    constexpr std::size_t columns = 64;
    const Vec2 extent = glm::max(Vec2(subject.bounds.size()), Vec2(std::numeric_limits<float>::min()));
    std::vector<std::array<const glm::vec3*, 2>> ends(columns * columns);
    for (const glm::vec3& point : subject.positions) {
        const Vec2 cell = (Vec2(point) - Vec2(subject.bounds.low)) / extent * (columns - 0.5);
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

/// Everywhere that the subject goes, in the axes of a camera and from its eye.
class Sweep {
public:
    Sweep(const Subject& subject, const Motion& motion, std::size_t frames, const Camera& camera)
        : points_(subject.positions) {
        for (const double frame : sample_frames(motion.is_still() ? 1 : frames))
            cameras_.push_back(motion.undo(camera, frame));
        if (cameras_.size() > 1 && points_.size() * cameras_.size() > affordable_points)
            points_ = fewer_ = outermost(subject);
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

Bearing default_bearing(const Subject& subject) {
    const Vec3 size = subject.bounds.size();
    const double height = subject.up == UpAxis::y ? size.y : size.z;
    const bool lies_flat = height < 0.15 * std::min(size.x, subject.up == UpAxis::y ? size.z : size.y);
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

Camera look_along(Bearing bearing, Camera camera, UpAxis up) {
    const Vec3 right = direction_of({bearing.azimuth_deg + 90, 0}, up);
    const Vec3 back = direction_of(bearing, up);
    camera.axes = {right, glm::cross(back, right), back};
    return camera;
}

/// The half height of a parallel view at a true scale. Throws Error if it is less than is `needed`.
double half_height_at(double pixels_per_unit, double needed, Size size) {
    const double half_height = size.y / 2.0 / pixels_per_unit;
    constexpr double slack_px = 0.5; // the size of the picture is rounded
    if (needed * pixels_per_unit <= size.y / 2.0 + slack_px) return half_height;
    throw Error(fmt::format("--scale: the drawing does not fit inside the margins; it is {:.3g} times too large",
                            needed / half_height),
                "give a smaller scale or margin, or a larger --page-size");
}

} // namespace

Camera place_camera(const Aim& aim, const Subject& subject, const Motion& motion, std::size_t frames,
                    const Viewport& viewport) {
    Camera camera{.eye = aim.target ? *aim.target - subject.origin : subject.bounds.centre(),
                  .half_height = half_height_for(aim.fov_deg),
                  .orthographic = aim.orthographic};
    camera = aim.eye ? look_from(*aim.eye - subject.origin, camera.eye, camera, subject.up)
                     : look_along(aim.bearing.value_or(default_bearing(subject)), camera, subject.up);
    if (aim.eye && !aim.pixels_per_unit) return camera;

    const Sweep sweep(subject, motion, frames, camera);
    const bool keeps_axis = aim.target || aim.eye;
    // The half width and height that may be filled, where the picture's half height is 1.
    const Vec2 size(viewport.size);
    const Vec2 room = glm::max(size * viewport.fill - 2 * viewport.border_px, size / 2.0) / size.y;
    const double diagonal = glm::length(subject.bounds.size());
    const double clearance = diagonal > 0 ? diagonal / 100 : 1;
    if (!camera.orthographic) {
        camera.eye += camera.axes * perspective_offset(sweep, room * camera.half_height, keeps_axis, clearance);
        return camera;
    }
    const Box3 extent = sweep.extent(Vec2(0));
    const Vec2 needed = half_span(extent, keeps_axis) / room;
    camera.half_height = aim.pixels_per_unit
                             ? half_height_at(*aim.pixels_per_unit, std::max(needed.x, needed.y), viewport.size)
                             : std::max({needed.x, needed.y, clearance / 1000});
    if (!aim.eye)
        camera.eye += camera.axes * Vec3(keeps_axis ? Vec2(0) : Vec2(extent.centre()), extent.high.z + clearance);
    return camera;
}

} // namespace diorama::wire
