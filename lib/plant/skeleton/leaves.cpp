#include "plant/skeleton/leaves.hpp"

#include "base/parallel.hpp"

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
    const bool is_bare_trunk = node.order == 0 && !is_young(node, year);
    if (node.id == 0 || is_bare_trunk || (!node.has_tip && !node.hangs && year - node.born >= life_years)) return 0;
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

void add_leaves(std::vector<Leaf>& leaves, const Plant& plant, const Species& species, std::span<const Segment> shoots,
                std::uint32_t index) {
    const Internode& node = plant.shoot.nodes[index];
    // A stream for each node keeps its leaves in place from one year's snapshot to the next.
    Chance chance = plant.shoot.chance.branch(node.id);
    const double spared = 1 - scorched_fall * plant.scorch;
    const int sites = static_cast<int>(spared * leaf_sites(node, species, plant.year) + chance.uniform());
    const double nitrogen_share = 1 / (1 + node.potassium);
    for (int site = 0; site < sites; ++site) {
        const Vec3 stalk = glm::mix(shoots[index].end, shoots[node.parent].end, double(site) / sites);
        Leaf leaf = leaf_at(stalk, node.direction, species.leaves, chance);
        leaf.segment = index;
        if (nitrogen_share >= species.leaves.threshold * chance.factor(leaf_threshold_spread)) leaves.push_back(leaf);
    }
}

} // namespace

std::vector<Leaf> grow_leaves(const Plant& plant, const Species& species, std::span<const Segment> shoots,
                              const Obstacles& obstacles) {
    double all_sites = 0;
    for (const Internode& node : plant.shoot.nodes) all_sites += leaf_sites(node, species, plant.year);
    leaf_limit.enforce(all_sites, "lower the species' leaves.per_internode");

    constexpr std::size_t segments_per_task = 2000;
    const auto leaves_of_task = [&](std::size_t task) {
        std::vector<Leaf> some;
        const std::size_t end = std::min(shoots.size(), (task + 1) * segments_per_task);
        for (auto index = static_cast<std::uint32_t>(task * segments_per_task); index < end; ++index)
            if (shoots[index].radius > 0) add_leaves(some, plant, species, shoots, index);
        std::erase_if(some, [&](const Leaf& leaf) { return !has_room(leaf, obstacles); });
        return some;
    };
    std::vector<Leaf> leaves;
    leaves.reserve(static_cast<std::size_t>(all_sites) + plant.shoot.nodes.size());
    ordered_map((shoots.size() + segments_per_task - 1) / segments_per_task, leaves_of_task,
                [&](const std::vector<Leaf>& some) { leaves.insert(leaves.end(), some.begin(), some.end()); });
    return leaves;
}

} // namespace diorama::plant
