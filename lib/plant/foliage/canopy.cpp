#include "plant/foliage/canopy.hpp"

#include "plant/growth/light.hpp"

#include <algorithm>
#include <array>

namespace diorama::plant {
namespace {

constexpr float sky_cells_across = 20;
/// The share of a leaf's rectangle that stops a ray, over all directions.
constexpr float leaf_opacity = 0.22F;
constexpr double side_light = 0.85;
/// Light that has passed through leaves, or comes from the ground, reaches even the deepest shade.
constexpr float least_light = 0.22F;
/// Leaves that see this share of the sky are as bright as any.
constexpr float open_sky = 0.8F;
/// Weights in a normal, beside 1 for the whole crown's.
constexpr float bough_weight = 0.7F;
constexpr float upward_weight = 0.55F;

Box<Vec3f> bounds_of_leaves(const Skeleton& skeleton) {
    constexpr float least_size_m = 1e-3F;
    Box<Vec3f> bounds;
    for (const Leaf& leaf : skeleton.leaves) bounds.add(leaf.middle());
    if (bounds.empty()) return {Vec3f(-1), Vec3f(1)};
    return bounds.grown(glm::length(skeleton.leaves.front().along) + least_size_m);
}

} // namespace

Canopy::Canopy(const Skeleton& skeleton)
    : bounds_(bounds_of_leaves(skeleton)),
      sky_(bounds_, std::max({bounds_.size().x, bounds_.size().y, bounds_.size().z}) / sky_cells_across) {
    const float per_area = leaf_opacity / (sky_.cell_m() * sky_.cell_m());
    for (const Leaf& leaf : skeleton.leaves) sky_.at(leaf.middle()) += leaf.area() * per_area;
    shine_through(sky_, side_light);
}

float Canopy::light_at(const Vec3f& point) const {
    // Half a cell up, a leaf is out of its own shade.
    const float sky = sky_.smooth_at(point + Vec3f(0, 0, sky_.cell_m() / 2));
    return glm::mix(least_light, 1.F, std::min(1.F, sky / open_sky));
}

Vec3f Canopy::normal_at(const Vec3f& point) const {
    constexpr float faint_gradient = 0.15F;
    const Vec3f up(upward);
    const Vec3f whole = unit_or((point - bounds_.centre()) / (bounds_.size() * bounds_.size()), up);
    const Vec3f gradient = sky_.gradient(point);
    return unit_or(whole + gradient * (bough_weight / (glm::length(gradient) + faint_gradient)) + up * upward_weight,
                   up);
}

Color shade_color(float light) {
    constexpr std::size_t steps = 255;
    static const std::array<std::uint8_t, steps + 1> levels = [] {
        std::array<std::uint8_t, steps + 1> table{};
        for (std::size_t step = 0; step <= steps; ++step) table[step] = srgb_level(static_cast<double>(step) / steps);
        return table;
    }();
    const std::uint8_t level = levels[static_cast<std::size_t>(std::clamp(light, 0.F, 1.F) * steps)];
    return {level, level, level};
}

} // namespace diorama::plant
