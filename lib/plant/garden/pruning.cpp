#include "plant/garden/pruning.hpp"

#include "base/error.hpp"
#include "plant/growth/shedding.hpp"
#include "plant/skeleton/from_plant.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace diorama::plant {
namespace {

/// This many buds behind a cut wake, each with this share of the demand of the one before.
constexpr int woken_buds = 5;
constexpr double demand_falloff = 0.6;

void flag_ids(const Plant& plant, const Organ& organ, std::span<const std::uint32_t> ids, NodeFlags& cut) {
    for (const std::uint32_t id : ids) {
        if ((id % 2 == 1) != organ.is_root) continue;
        const auto node = std::ranges::lower_bound(organ.nodes, id, {}, &Internode::id);
        if (id == 0 || node == organ.nodes.end() || node->id != id) {
            const std::string year = std::to_string(plant.year);
            throw Error("no segment " + std::to_string(id) + " to cut in year " + year,
                        "take the id from the CSV of a run with --years " + year);
        }
        cut[static_cast<std::size_t>(node - organ.nodes.begin())] = 1;
    }
}

/// Wood outside the envelope stays only on its way in: it leads to wood inside, or is a leader still below it.
void flag_outside(std::span<const Internode> nodes, const Envelope& envelope, NodeFlags& cut) {
    std::vector<bool> leads_inside(nodes.size());
    for (std::size_t index = nodes.size(); index-- > 1;) {
        const Internode& node = nodes[index];
        const bool is_rising_leader = node.order == 0 && node.position.z < envelope.centre.z;
        if (is_rising_leader || envelope.contains(node.position)) leads_inside[index] = true;
        if (leads_inside[index]) leads_inside[node.parent] = true;
        const bool leaves = envelope.contains(nodes[node.parent].position) && !envelope.contains(node.position);
        if (!leads_inside[index] || (leaves && !is_rising_leader)) cut[index] = 1;
    }
}

void wake_buds_behind(Organ& organ, const NodeFlags& cut, const Species& species, int year) {
    std::vector<Internode>& nodes = organ.nodes;
    std::vector<bool> is_lost(nodes.size());
    for (std::size_t index = 1; index < nodes.size() && species.cells.regrowth > 0; ++index) {
        is_lost[index] = cut[index] != 0 || is_lost[nodes[index].parent];
        if (cut[index] == 0 || is_lost[nodes[index].parent]) continue;
        double demand = species.cells.regrowth * std::sqrt(nodes[index].demand);
        std::uint32_t behind = nodes[index].parent;
        for (int step = 0; step < woken_buds; ++step, demand *= demand_falloff) {
            // The stump itself always has a bud to spare.
            if (Internode& node = nodes[behind]; step == 0 || node.bud != Bud::spent) wake_bud(node, year, demand);
            behind = nodes[behind].parent;
        }
    }
}

/// The cuts after which a plant regrows.
std::size_t head_back(Plant& plant, Organ& organ, const Species& species, const Pruning& pruning) {
    NodeFlags cut(organ.nodes.size());
    flag_ids(plant, organ, pruning.ids, cut);
    if (pruning.envelope && !organ.is_root) flag_outside(organ.nodes, *pruning.envelope, cut);
    for (std::size_t index = 1; index < cut.size() && pruning.above_m; ++index)
        if (organ.nodes[index].position.z > *pruning.above_m) cut[index] = 1;
    wake_buds_behind(organ, cut, species, plant.year);
    return remove_branches(organ, cut);
}

std::size_t lift_crown(Organ& shoot, double height_m) {
    const std::vector<Internode>& nodes = shoot.nodes;
    NodeFlags cut(nodes.size());
    for (std::size_t index = 1; index < cut.size(); ++index) {
        const Internode& parent = nodes[nodes[index].parent];
        const bool leaves_trunk = parent.order == 0 && nodes[index].order > 0 && parent.thickest_child != index;
        if (leaves_trunk && parent.position.z < height_m) cut[index] = 1;
    }
    return remove_branches(shoot, cut);
}

/// A cut changes the lines of what is left, and may bring another fault to light: so it goes on until there is none.
std::size_t cut_faults(Plant& plant, const Species& species, std::span<const FaultKind> kinds,
                       const Obstacles& obstacles) {
    for (std::size_t removed = 0;;) {
        NodeFlags cut(plant.shoot.nodes.size());
        const Skeleton skeleton = skeleton_of(plant, species, {.roots = false}, obstacles);
        std::vector<std::uint32_t> ids;
        for (const Fault& fault : find_faults(skeleton))
            if (std::ranges::count(kinds, fault.kind) > 0) ids.push_back(skeleton.segments[fault.segment].id);
        flag_ids(plant, plant.shoot, ids, cut);
        const std::size_t this_round = remove_branches(plant.shoot, cut);
        if (this_round == 0) return removed;
        removed += this_round;
    }
}

} // namespace

bool Envelope::contains(const Vec3& point) const {
    const Vec3 scaled = (point - centre) / (size / 2.0);
    if (std::abs(scaled.z) > 1) return false;
    switch (shape) {
    case Shape::box: return std::abs(scaled.x) <= 1 && std::abs(scaled.y) <= 1;
    case Shape::sphere: return glm::length(scaled) <= 1;
    case Shape::cylinder: return glm::length(Vec2(scaled)) <= 1;
    case Shape::cone: return glm::length(Vec2(scaled)) <= (1 - scaled.z) / 2;
    }
    return false;
}

std::size_t prune(Plant& plant, const Species& species, const Pruning& pruning, const Obstacles& obstacles) {
    std::size_t removed = head_back(plant, plant.shoot, species, pruning);
    removed += head_back(plant, plant.root, species, pruning);
    if (pruning.below_m) removed += lift_crown(plant.shoot, *pruning.below_m);
    if (!pruning.faults.empty()) removed += cut_faults(plant, species, pruning.faults, obstacles);
    plant.height =
        std::ranges::max(plant.shoot.nodes, {}, [](const Internode& node) { return node.position.z; }).position.z;
    return removed;
}

} // namespace diorama::plant
