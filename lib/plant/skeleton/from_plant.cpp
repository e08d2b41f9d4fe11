#include "plant/skeleton/from_plant.hpp"

#include "base/maths.hpp"
#include "plant/directions.hpp"
#include "plant/skeleton/leaves.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// The flare has fallen to a quarter at this many trunk radii above the ground.
constexpr double flare_radii = 2.2;
/// Roots have lost half of their widening this many trunk radii away.
constexpr double taper_radii = 3.5;
/// The stock is a quarter as thick as the trunk at this many radii below the ground.
constexpr double stock_radii = 1.6;
constexpr double thickest_on_floor = 0.1; ///< Of the depth of the pot.
/// A root with this share of the collar's cross-section raises a buttress.
constexpr double least_buttress = 0.03;

Segment segment_of(const Internode& node, bool is_root) {
    return {.end = node.position,
            .radius = node.radius,
            .light = is_root ? 0 : node.exposure,
            .parent = node.parent,
            .id = node.id,
            .born = node.born,
            .order = node.order,
            .is_root = is_root,
            .is_sprout = node.is_sprout,
            .hangs = node.hangs};
}

void add_shoots(Skeleton& skeleton, const Organ& shoot, double flare) {
    const double flare_height = flare_radii * shoot.nodes[0].radius;
    for (const Internode& node : shoot.nodes) {
        Segment& segment = skeleton.segments.emplace_back(segment_of(node, false));
        if (node.order == 0) segment.radius *= 1 + flare / maths::square(1 + node.position.z / flare_height);
    }
}

/// Roots have fewer ends than the crown, yet carry all its sap: the thick ones are widened to meet the trunk.
void add_roots(Skeleton& skeleton, const Organ& root) {
    const double collar_radius = root.nodes[0].radius;
    const double trunk_radius = skeleton.segments[0].radius;
    const double widening = trunk_radius / collar_radius;
    const auto offset = static_cast<std::uint32_t>(skeleton.segments.size() - 1);
    for (std::size_t index = 1; index < root.nodes.size(); ++index) {
        Segment& segment = skeleton.segments.emplace_back(segment_of(root.nodes[index], true));
        if (segment.parent != 0) segment.parent += offset;
        const double nearness = 1 / (1 + length_squared(segment.end) / maths::square(taper_radii * trunk_radius));
        const double thickness = std::sqrt(segment.radius / collar_radius);
        segment.radius *= glm::mix(std::min(1.0, widening), widening, nearness * std::sqrt(thickness));
        // The trunk goes on below the ground as a rounded stock, which the main roots leave.
        const double depth = segment.end.z / (stock_radii * trunk_radius);
        if (segment.order == 0)
            segment.radius = std::max(segment.radius, trunk_radius / maths::square(1 + depth * depth));
        // A root on the floor of a pot is pressed flat, which a tube can only show by being thinner.
        if (skeleton.pot.radius > 0) {
            const double above_floor = std::max(0.0, skeleton.pot.depth + segment.end.z);
            segment.radius = std::min(segment.radius, above_floor + thickest_on_floor * skeleton.pot.depth);
        }
    }
}

std::vector<Vec2> buttresses_of(const Organ& root) {
    std::vector<Vec2> buttresses;
    for (const Internode& node : root.nodes) {
        const double share = node.pipes / root.nodes[0].pipes;
        if (node.order == 1 && root.nodes[node.parent].order == 0 && share > least_buttress)
            buttresses.push_back(unit_or(Vec2(node.direction), Vec2{0}) * share);
    }
    return buttresses;
}

} // namespace

Skeleton skeleton_of(const Plant& plant, const Species& species, const Parts& parts) {
    Skeleton skeleton{.pot = {species.soil.pot_radius_m, species.soil.pot_depth_m},
                      .bark_color = species.wood.color,
                      .leaf_color = species.leaves.color};
    skeleton.segments.reserve(plant.shoot.nodes.size() + plant.root.nodes.size());
    add_shoots(skeleton, plant.shoot, species.wood.flare);
    if (parts.roots) add_roots(skeleton, plant.root);
    if (parts.leaves) skeleton.leaves = grow_leaves(plant, species);
    if (species.wood.flare > 0) skeleton.buttresses = buttresses_of(plant.root);
    return skeleton;
}

} // namespace diorama::plant
