#include "plant/growth/heading.hpp"

#include "base/maths.hpp"
#include "plant/directions.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// The pull, for each segment, of the direction that a leader, a root and a hanging strand aim for.
constexpr double leader_steering = 0.4;
constexpr double root_steering = 0.2;
constexpr double hanging_steering = 0.55;
/// A leader and a hanging strand heed light and chance this much less than a branch does.
constexpr double steadiness = 0.35;
/// Roots and branches turn a little away from the trunk, rather than back through the crowd.
constexpr double outward_pull = 0.06;
/// A gradient this small steers at half strength, so that faint differences do not.
constexpr double faint_gradient = 0.1;

Vec3 up_the_gradient(const VoxelGrid& resource, const Vec3& point, double vertical_weight) {
    Vec3 gradient = resource.gradient(point);
    gradient.z = vertical_weight * std::max(gradient.z, 0.0); // the open air under a crown is no lure
    return gradient / (glm::length(gradient) + faint_gradient);
}

/// The node's own compass heading, at the slope of its axis.
Vec3 set_course(const Internode& node, const Vec3& start) {
    const Vec3 heading = unit_or(level(node.direction), Vec3{1, 0, 0});
    return glm::normalize(heading + upward * node.slope) +
           outward_pull / root_steering * unit_or(level(start), Vec3{0});
}

/// Up; or, for a swaying trunk, to and fro in a flattened spiral that straightens towards the top.
Vec3 leader_course(const Vec3& start, const Season& season) {
    const Trunk& trunk = season.species.trunk;
    if (trunk.sway_deg == 0) return upward;
    constexpr double depth_of_spiral = 0.45;
    const double turns = start.z / trunk.sway_length_m;
    const auto [sin, cos] = maths::sin_cos(2 * maths::pi * turns + season.sway_phase);
    const auto lean = maths::sin_cos_deg(trunk.sway_deg / (1 + turns * turns / 4));
    return Vec3{cos, depth_of_spiral * sin, 0} * lean.sin + upward * lean.cos;
}

Vec3 shoot_pull(const Internode& node, const Vec3& start, const Season& season, const Vec3& noise) {
    const Species& species = season.species;
    const Vec3 freedom = species.shoot.seeking * up_the_gradient(season.resource, start, 0.5) + noise;
    if (node.hangs) return -hanging_steering * upward + steadiness * freedom;
    if (node.order > 0) return species.gravity.steering * set_course(node, start) + freedom;
    const double rule = dominance(species, season.year - node.axis_born);
    // A leader that has lost its dominance comes to behave as any branch does. One that grows from a stump has it anew.
    const Vec3 course = glm::mix(set_course(node, start), leader_course(start, season), std::sqrt(rule));
    return glm::mix(species.gravity.steering, leader_steering, rule) * course +
           glm::mix(1.0, steadiness, rule) * freedom;
}

Vec3 root_pull(const Internode& node, const Vec3& start, const Season& season, const Vec3& noise) {
    const Vec3 course = node.order == 0 ? -upward : set_course(node, start);
    return root_steering * course + season.species.root.seeking * up_the_gradient(season.resource, start, 0) + noise;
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

Vec3 steer(Organ& organ, const Internode& node, const Vec3& start, const Season& season) {
    const Vec3 noise = traits_of(organ, season.species).wander * organ.chance.offset();
    if (!organ.is_root) return unit_or(node.direction + shoot_pull(node, start, season, noise), upward);
    const Vec3 direction = unit_or(node.direction + root_pull(node, start, season, noise), -upward);
    return unit_or(within_soil(start + direction * node.length, season.species) - start, -upward);
}

} // namespace diorama::plant
