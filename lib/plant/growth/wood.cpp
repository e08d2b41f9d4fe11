#include "plant/growth/wood.hpp"

#include "base/maths.hpp"
#include "plant/directions.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// A branch of this many nodes sags at the full rate, until it is this many times as thick as a twig.
constexpr double full_load = 40;
constexpr double rigid_twigs = 14;
/// Twigs lay down thinner rings than limbs, which are wood at least this many times as thick.
constexpr double full_ring_twigs = 25;
/// Past this age, wood lays down ever narrower rings.
constexpr double wide_ring_years = 40;
/// New rings fill the inside of a bend. This is the share of a kink that goes in a year, once the wood is thick.
constexpr double straightening = 0.12;
/// Wood counts as thick where its radius is this share of an internode.
constexpr double thick_internodes = 0.25;

/// The depth of the rings on wood of this age, in rings of full width. An old trunk goes on thickening, ever more
/// slowly; an old twig, whose `stature` is near 0 rather than 1, all but stops.
double rings_at(double age, double stature) {
    const double late_rings = age > wide_ring_years ? 2 * (std::sqrt(wide_ring_years * age) - wide_ring_years) : 0;
    return std::sqrt(stature) * (std::min(age, wide_ring_years) + stature * late_rings);
}

void sag(Internode& node, const Species& species) {
    const double load = std::min(1.0, node.size / full_load);
    const double stiffness = 1 + maths::square(node.radius / (rigid_twigs * species.wood.twig_radius_m));
    node.direction.z -= species.gravity.sag * load / stiffness * length_squared(level(node.direction));
}

/// Turns a segment and the one before it towards one another, which rounds the bend but keeps the branch's course.
void straighten(Internode& node, Internode& parent, const Species& species) {
    const double thickness = std::min(1.0, node.radius / (thick_internodes * species.shoot.internode_m));
    const Vec3 turn = (parent.direction - node.direction) * (straightening * thickness / (node.length + parent.length));
    node.direction += turn * parent.length;
    parent.direction -= turn * node.length;
}

} // namespace

void thicken(Organ& organ, const Species& species, int year, double stoutness) {
    std::vector<Internode>& nodes = organ.nodes;
    std::vector<double> carried(nodes.size());
    const double ring_m = organ.is_root ? 0 : species.wood.yearly_ring_m;
    for (std::size_t index = nodes.size(); index-- > 0;) {
        Internode& node = nodes[index];
        node.pipes = std::max(node.pipes, carried[index] + node.lost_pipes);
        const double piped_m = species.wood.twig_radius_m * std::sqrt(node.pipes);
        const double stature = piped_m / (piped_m + full_ring_twigs * species.wood.twig_radius_m);
        node.radius = std::max(node.radius, stoutness * (piped_m + ring_m * rings_at(year - node.born, stature)));
        carried[node.parent] += node.pipes;
    }
}

double update_positions(Organ& organ, const Species& species) {
    std::vector<Internode>& nodes = organ.nodes;
    for (std::size_t index = 1; index < nodes.size() && !organ.is_root; ++index) {
        Internode& node = nodes[index];
        if (node.order > 0) sag(node, species);
        if (node.parent != 0 && nodes[node.parent].thickest_child == index)
            straighten(node, nodes[node.parent], species);
    }
    const double side_of_ground = organ.is_root ? -1 : 1;
    double height = 0;
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        Internode& node = nodes[index];
        const Vec3& start = nodes[node.parent].position;
        node.direction = unit_or(node.direction, upward);
        // What would pass through the ground runs along it.
        if ((start.z + 2 * node.length * node.direction.z) * side_of_ground < 0)
            node.direction = unit_or(level(node.direction), Vec3{1, 0, 0});
        node.position = start + node.direction * node.length;
        height = std::max(height, node.position.z);
    }
    return height;
}

} // namespace diorama::plant
