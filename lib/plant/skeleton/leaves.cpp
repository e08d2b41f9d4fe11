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

/// A short spur bears as many leaves as half an internode, in a rosette.
double leaf_sites(const Internode& node, const Species& species, int year) {
    if (node.id == 0 || (!node.has_tip && !node.hangs && year - node.born >= species.leaves.life_years)) return 0;
    return species.leaves.per_internode * std::max(0.5, node.length / species.shoot.internode_m);
}

Leaf leaf_at(const Vec3& stalk, const Internode& node, const Leaves& kind, Chance& chance) {
    const Vec3 side = square_to(node.direction, chance.offset());
    const Vec3 along = unit_or(side + forward_lean * node.direction - kind.droop * upward, side);
    const Vec3 face = square_to(along, upward + tilt * chance.offset());
    const double size = chance.factor(size_spread);
    return {.stalk = stalk,
            .along = along * (size * kind.length_m),
            .across = glm::cross(along, face) * (size * kind.width_m / 2)};
}

} // namespace

std::vector<Leaf> grow_leaves(const Plant& plant, const Species& species) {
    double all_sites = 0;
    for (const Internode& node : plant.shoot.nodes) all_sites += leaf_sites(node, species, plant.year);
    leaf_limit.enforce(all_sites, "lower the species' leaves.per_internode");

    std::vector<Leaf> leaves;
    leaves.reserve(static_cast<std::size_t>(all_sites) + plant.shoot.nodes.size());
    for (const Internode& node : plant.shoot.nodes) {
        // A stream for each node keeps its leaves in place from one year's snapshot to the next.
        Chance chance = plant.shoot.chance.branch(node.id);
        const int sites = static_cast<int>(leaf_sites(node, species, plant.year) + chance.uniform());
        const double nitrogen_share = 1 / (1 + node.potassium);
        for (int site = 0; site < sites; ++site) {
            const Vec3 stalk = node.position - node.direction * (node.length * site / sites);
            const Leaf leaf = leaf_at(stalk, node, species.leaves, chance);
            if (leaf.stalk.z + leaf.along.z < 0) continue;
            if (nitrogen_share >= species.leaves.threshold * chance.factor(leaf_threshold_spread))
                leaves.push_back(leaf);
        }
    }
    return leaves;
}

} // namespace diorama::plant
