#include "plant/growth/heading.hpp"

#include "base/maths.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

constexpr Vec3f up{0, 0, 1};
/// The pull, for each segment, of the direction that a leader, a root and a hanging strand aim for.
constexpr float leader_steering = 0.4F;
constexpr float root_steering = 0.2F;
constexpr float hanging_steering = 0.55F;
/// A leader and a hanging strand heed light and chance this much less than a branch does.
constexpr float steadiness = 0.35F;
/// Roots and branches turn a little away from the trunk, rather than back through the crowd.
constexpr float outward_pull = 0.06F;
/// A gradient this small steers at half strength, so that faint differences do not.
constexpr float faint_gradient = 0.1F;
/// How far shoots turn to the side from which the surroundings let in the most light.
constexpr float phototropism = 1.2F;

Vec3f up_the_gradient(const VoxelGrid& resource, const Vec3f& point, float vertical_weight) {
    Vec3f gradient = resource.gradient(point);
    gradient.z = vertical_weight * std::max(gradient.z, 0.F); // shoots do not turn down to the open air under a crown
    return gradient / (glm::length(gradient) + faint_gradient);
}

/// The node's own compass heading, at the slope of its axis.
Vec3f set_course(const Internode& node, const Vec3f& start) {
    const Vec3f heading = unit_or(level(node.direction), Vec3f{1, 0, 0});
    return glm::normalize(heading + up * node.slope) + outward_pull / root_steering * unit_or(level(start), Vec3f{0});
}

/// Up; or, for a swaying trunk, to and fro in a flattened spiral that straightens towards the top.
Vec3f leader_course(const Vec3f& start, const Season& season) {
    const Trunk& trunk = season.species.trunk;
    if (trunk.sway_deg == 0) return up;
    constexpr double depth_of_spiral = 0.45;
    const double turns = start.z / trunk.sway_length_m;
    const auto [sin, cos] = maths::sin_cos(2 * maths::pi * turns + season.sway_phase);
    const auto lean = maths::sin_cos_deg(trunk.sway_deg / (1 + turns * turns / 4));
    return Vec3{cos, depth_of_spiral * sin, 0} * lean.sin + upward * lean.cos;
}

Vec3f shoot_pull(const Internode& node, const Vec3f& start, const Season& season, const Vec3f& freedom) {
    if (node.hangs) return -hanging_steering * up + steadiness * freedom;
    const auto steering = static_cast<float>(season.species.gravity.steering);
    if (node.order > 0) {
        const Vec3f to_light = phototropism * season.surroundings.sky_at(start).bright_side;
        return steering * (set_course(node, start) + to_light) + freedom;
    }
    const auto rule = static_cast<float>(season.dominance(season.year - node.axis_born));
    // A leader that has lost its dominance comes to behave as any branch does. One that grows from a stump has it anew.
    const Vec3f course = glm::mix(set_course(node, start), leader_course(start, season), std::sqrt(rule)) +
                         phototropism * season.bright_side;
    return glm::mix(steering, leader_steering, rule) * course + glm::mix(1.F, steadiness, rule) * freedom;
}

/// The nearest point to `end` that is in the soil.
Vec3 within_soil(Vec3 end, const Species& species) {
    const double cover = species.root.internode_m / 4;
    const Soil& soil = species.soil;
    if (soil.pot_radius_m > 0) {
        const double from_axis = glm::length(level(end));
        if (from_axis > soil.pot_radius_m) end -= level(end) * (1 - soil.pot_radius_m / from_axis);
        end.z = std::max(end.z, -soil.pot_depth_m);
    }
    end.z = std::min(end.z, -cover);
    return end;
}

} // namespace

Vec3f steer(Organ& organ, const Internode& node, const Vec3f& start, const Season& season, const VoxelGrid& resource) {
    const OrganTraits& traits = traits_of(organ, season.species);
    const Vec3f freedom =
        static_cast<float>(traits.seeking) * up_the_gradient(resource, start, organ.is_root ? 0 : 0.5F) +
        Vec3f(traits.wander * organ.chance.offset());
    if (!organ.is_root) return unit_or(node.direction + shoot_pull(node, start, season, freedom), up);
    const Vec3f course = node.order == 0 ? -up : set_course(node, start);
    const Vec3f direction = unit_or(node.direction + root_steering * course + freedom, -up);
    return unit_or(Vec3f(within_soil(start + direction * node.length, season.species)) - start, -up);
}

} // namespace diorama::plant
