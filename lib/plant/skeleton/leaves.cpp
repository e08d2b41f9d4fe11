#include "plant/skeleton/leaves.hpp"

#include "plant/directions.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

constexpr double leaf_threshold_spread = 0.25;
constexpr double size_spread = 0.18;
/// How far a leaf points along its twig, and how far its blade strays from facing the sky.
constexpr double forward_lean = 0.7;
constexpr double tilt = 0.7;
/// As a plant ages its shoots get short, and their spurs go on bearing leaves: for up to this many times as long.
constexpr double longest_spur_life = 2.5;
/// The share of the leaves that fall at the worst scorch.
constexpr double scorched_fall = 0.7;

/// A short spur bears as many leaves as half an internode, in a rosette.
double leaf_sites(const Internode& node, const Species& species, int year) {
    const double life_years =
        species.leaves.life_years * std::clamp(year / species.ageing.maturity_years, 1.0, longest_spur_life);
    if (node.id == 0 || (!node.has_tip && !node.hangs && year - node.born >= life_years)) return 0;
    return species.leaves.per_internode * std::max(0.5, node.length / species.shoot.internode_m);
}

Leaf leaf_at(const Vec3& stalk, const Vec3& twig, const Leaves& kind, Chance& chance) {
    const Vec3 side = square_to(twig, chance.offset());
    const Vec3 along = unit_or(side + forward_lean * twig - kind.droop * upward, side);
    const Vec3 face = square_to(along, upward + tilt * chance.offset());
    const double size = chance.factor(size_spread);
    return {.stalk = stalk,
            .along = along * (size * kind.length_m),
            .across = glm::cross(along, face) * (size * kind.width_m / 2)};
}

bool has_room(const Leaf& leaf, const Obstacles& obstacles) {
    if (leaf.stalk.z + leaf.along.z < 0) return false;
    if (obstacles.empty()) return true;
    const double half_width = glm::length(leaf.across);
    return obstacles.distance(leaf.stalk, leaf.stalk + leaf.along, half_width) >= half_width;
}

} // namespace

std::vector<Leaf> grow_leaves(const Plant& plant, const Species& species, std::span<const Segment> shoots,
                              const Obstacles& obstacles) {
    double all_sites = 0;
    for (const Internode& node : plant.shoot.nodes) all_sites += leaf_sites(node, species, plant.year);
    leaf_limit.enforce(all_sites, "lower the species' leaves.per_internode");

    std::vector<Leaf> leaves;
    leaves.reserve(static_cast<std::size_t>(all_sites) + plant.shoot.nodes.size());
    const double spared = 1 - scorched_fall * plant.scorch;
    for (std::uint32_t index = 0; index < shoots.size(); ++index) {
        if (shoots[index].radius == 0) continue;
        const Internode& node = plant.shoot.nodes[index];
        // A stream for each node keeps its leaves in place from one year's snapshot to the next.
        Chance chance = plant.shoot.chance.branch(node.id);
        const int sites = static_cast<int>(spared * leaf_sites(node, species, plant.year) + chance.uniform());
        const double nitrogen_share = 1 / (1 + node.potassium);
        for (int site = 0; site < sites; ++site) {
            const Vec3 stalk = glm::mix(shoots[index].end, shoots[node.parent].end, double(site) / sites);
            Leaf leaf = leaf_at(stalk, node.direction, species.leaves, chance);
            leaf.segment = index;
            const bool is_fed = nitrogen_share >= species.leaves.threshold * chance.factor(leaf_threshold_spread);
            if (is_fed && has_room(leaf, obstacles)) leaves.push_back(leaf);
        }
    }
    return leaves;
}

} // namespace diorama::plant
