#include "plant/growth/shedding.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

constexpr int years_before_shedding = 3;
/// Beyond this length a branch is a limb, whose foliage need grow no further.
constexpr double limb_internodes = 40;
/// A hanging strand wears away where it sinks below this share of the height.
constexpr double trailing_share = 0.06;
/// A branch that earns this share of all is kept however poor it is, so a tree in deep shade lives on.
constexpr float mainstay_share = 0.12F;
/// The share of a lost branch's vessels that stays in the wood below as girth.
constexpr float kept_pipes = 0.2F;

/// A branch must feed its wood, a large one being forgiven a little more than a twig; and its foliage must grow as
/// the square of its length, or it is a straggler with a tuft at the end.
bool is_productive(const Internode& branch, double reach, const OrganTraits& traits) {
    const auto size = static_cast<float>(branch.size);
    return branch.demand * eighth_root(size) >= traits.shed_below * size &&
           branch.demand >= traits.shed_lanky * maths::square(std::min(reach / traits.internode_m, limb_internodes));
}

} // namespace

std::size_t remove_branches(Organ& organ, const NodeFlags& flagged) {
    std::vector<Internode>& nodes = organ.nodes;
    constexpr std::uint32_t gone = UINT32_MAX;
    std::vector<std::uint32_t> new_index(nodes.size(), 0);
    std::uint32_t kept = 1;
    nodes[0].thickest_child = 0;
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        Internode& node = nodes[index];
        const std::uint32_t parent = new_index[node.parent];
        if (parent == gone || flagged[index] != 0) {
            if (parent != gone) nodes[parent].lost_pipes += kept_pipes * node.pipes;
            organ.account.shed += node.bud_store;
            new_index[index] = gone;
            continue;
        }
        node.parent = parent;
        node.thickest_child = 0;
        std::uint32_t& thickest_child = nodes[parent].thickest_child;
        if (thickest_child == 0 || node.pipes > nodes[thickest_child].pipes) thickest_child = kept;
        if (kept != index) nodes[kept] = node;
        new_index[index] = kept++;
    }
    const std::size_t removed = nodes.size() - kept;
    nodes.resize(kept);
    return removed;
}

void shed(Organ& organ, std::span<const Sap> sap, const Season& season) {
    const OrganTraits& traits = traits_of(organ, season.species);
    const double crown_base = clear_height(season.species, season.height);
    std::vector<Internode>& nodes = organ.nodes;
    NodeFlags is_shed(nodes.size());
    for (std::size_t index = 1; index < sap.size() && traits.shed_below > 0; ++index) {
        Internode& node = nodes[index];
        Internode& parent = nodes[node.parent];
        const bool is_side = parent.thickest_child != index && node.order > 0;
        const bool is_spare = is_side && node.demand < mainstay_share * nodes[0].demand;
        const bool is_hungry = node.demand == 0 || (is_spare && !is_productive(node, sap[index].reach, traits));
        node.hungry_years = is_hungry ? node.hungry_years + 1 : 0;
        const bool is_too_low =
            !organ.is_root && is_side && parent.order == 0 && !node.is_sprout && parent.position.z < crown_base;
        const bool trails = node.hangs && node.position.z < trailing_share * season.height;
        is_shed[index] = static_cast<std::uint8_t>(node.hungry_years >= years_before_shedding || is_too_low || trails);
        // The scar of a shed branch holds a bud in reserve.
        if (is_shed[index] != 0 && parent.bud == Bud::spent) parent.bud = Bud::dormant;
    }
    remove_branches(organ, is_shed);
}

} // namespace diorama::plant
