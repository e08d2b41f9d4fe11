#include "plant/growth/wood.hpp"

#include "plant/growth/shedding.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// A branch of this many nodes sags at the full rate, until it is this many times as thick as a twig.
constexpr float full_load = 40;
constexpr double rigid_twigs = 14;
/// Twigs lay down thinner rings than limbs, which are wood at least this many times as thick.
constexpr float full_ring_twigs = 25;
/// Past this age, wood lays down ever narrower rings.
constexpr float wide_ring_years = 40;
/// New rings fill the inside of a bend. This is the share of a kink that goes in a year, once the wood is thick.
constexpr float straightening = 0.12F;
/// Wood counts as thick where its radius is this share of an internode.
constexpr double thick_internodes = 0.25;
/// How far a trunk bends in a year towards the brighter side.
constexpr float trunk_leaning = 0.02F;
/// Wood keeps its centre line this many radii, and internodes, from an obstacle.
constexpr double room_radii = 1.3;
constexpr double room_internodes = 0.3;

/// The depth of the rings on wood of this age, in rings of full width. An old trunk goes on thickening, ever more
/// slowly; an old twig, whose `stature` is near 0 rather than 1, all but stops.
float rings_at(float age, float stature) {
    const float late_rings = age > wide_ring_years ? 2 * (std::sqrt(wide_ring_years * age) - wide_ring_years) : 0;
    return std::sqrt(stature) * (std::min(age, wide_ring_years) + stature * late_rings);
}

/// The species' figures for bending, in the form that a hot loop wants.
class Bending {
public:
    explicit Bending(const Season& season)
        : sag_(static_cast<float>(season.species.gravity.sag)),
          per_rigid_radius_(static_cast<float>(1 / (rigid_twigs * season.species.wood.twig_radius_m))),
          per_thick_radius_(static_cast<float>(1 / (thick_internodes * season.species.shoot.internode_m))),
          lean_(trunk_leaning * season.bright_side) {}

    void bend(Internode& node) const {
        if (node.order == 0) {
            node.direction += lean_;
            return;
        }
        const float load = std::min(1.F, static_cast<float>(node.size) * (1 / full_load));
        const float stiffness = node.radius * per_rigid_radius_;
        node.direction.z -= sag_ * load / (1 + stiffness * stiffness) * length_squared(level(node.direction));
    }

    /// Turns a segment and the one before it towards one another, which rounds the bend but keeps the branch's course.
    void straighten(Internode& node, Internode& parent) const {
        const float thickness = std::min(1.F, node.radius * per_thick_radius_);
        const Vec3f turn =
            (parent.direction - node.direction) * (straightening * thickness / (node.length + parent.length));
        node.direction += turn * parent.length;
        parent.direction -= turn * node.length;
    }

private:
    float sag_;
    float per_rigid_radius_;
    float per_thick_radius_;
    Vec3f lean_;
};

/// What would pass through the ground runs along it.
void keep_to_its_side(Internode& node, const Vec3f& start, bool is_root) {
    if ((start.z + 2 * node.length * node.direction.z) * (is_root ? -1.F : 1.F) < 0)
        node.direction = unit_or(level(node.direction), Vec3f{1, 0, 0});
}

/// Turns a segment away from the obstacles until it has room. False if it cannot even stay on its side of them.
bool avoid(const Obstacles& obstacles, Internode& node, const Vec3f& start, bool is_root, double room) {
    constexpr int attempts = 5;
    constexpr double turn_for_each_attempt = 0.25;
    const auto point_at = [&](float share) { return Vec3(start + node.direction * (share * node.length)); };
    if (!obstacles.nearest(start, node.length + room)) return true;
    for (int attempt = 1; attempt <= attempts; ++attempt) {
        if (obstacles.distance(point_at(0.5), point_at(1), room) >= room && !obstacles.blocks(start, point_at(1)))
            return true;
        // The probe lies short of any surface that the segment crosses.
        float share = 1;
        while (share > 0 && obstacles.blocks(start, point_at(share))) share -= 0.25F;
        const Vec3 probe = point_at(share);
        const Vec3 away = unit_or(probe - obstacles.nearest(probe, node.length + room).value_or(probe), upward);
        const double into = std::min(0.0, glm::dot(Vec3(node.direction), away));
        node.direction = unit_or(Vec3(node.direction) + away * (turn_for_each_attempt * attempt - into), away);
        keep_to_its_side(node, start, is_root);
    }
    return obstacles.distance(start, point_at(1), room) > room / 100;
}

} // namespace

void thicken_and_bend(Organ& organ, const Season& season, double stoutness) {
    const Wood& wood = season.species.wood;
    const auto twig_m = static_cast<float>(stoutness * wood.twig_radius_m);
    const auto ring_m = static_cast<float>(stoutness * wood.yearly_ring_m);
    const Bending bending(season);
    std::vector<Internode>& nodes = organ.nodes;
    std::vector<float> carried(nodes.size());
    for (std::size_t index = nodes.size(); index-- > 0;) {
        Internode& node = nodes[index];
        node.pipes = std::max(node.pipes, carried[index] + node.lost_pipes);
        carried[node.parent] += node.pipes;
        const float twigs = std::sqrt(node.pipes);
        node.radius = std::max(node.radius, twig_m * twigs);
        if (organ.is_root) continue;
        const float rings = rings_at(static_cast<float>(season.year - node.born), twigs / (twigs + full_ring_twigs));
        node.radius = std::max(node.radius, twig_m * twigs + ring_m * rings);
        bending.bend(node);
        if (node.parent != 0 && nodes[node.parent].thickest_child == index)
            bending.straighten(node, nodes[node.parent]);
    }
}

void update_positions(Organ& organ, const Season& season) {
    const Obstacles& obstacles = season.surroundings.obstacles();
    const double least_room = room_internodes * traits_of(organ, season.species).internode_m;
    std::vector<Internode>& nodes = organ.nodes;
    NodeFlags is_stuck(obstacles.empty() ? 0 : nodes.size());
    Box<Vec3f> bounds{Vec3f(0), Vec3f(0)};
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        Internode& node = nodes[index];
        const Vec3f& start = nodes[node.parent].position;
        node.direction = unit_or(node.direction, Vec3f(upward));
        keep_to_its_side(node, start, organ.is_root);
        if (!obstacles.empty())
            is_stuck[index] = static_cast<std::uint8_t>(
                !avoid(obstacles, node, start, organ.is_root, least_room + room_radii * node.radius));
        node.position = start + node.direction * node.length;
        bounds.add(node.position);
    }
    organ.bounds = bounds;
    if (std::ranges::count(is_stuck, 1) > 0) remove_branches(organ, is_stuck);
}

} // namespace diorama::plant
