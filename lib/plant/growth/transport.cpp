#include "plant/growth/transport.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// A bud counts as half a tip, in demand and in thickness.
constexpr float bud_size = 0.5F;
/// The tip of a hanging strand draws for the leaves all along it.
constexpr float hanging_demand = 5;
/// The taproot yields to the roots that leave it, which spread where the soil is rich.
constexpr double taproot_share = 0.45;
/// Wood this many times as thick as a twig lengthens at half the rate.
constexpr double stiff_twigs = 3;
/// The share of the sap's potassium that each internode builds into its wood.
constexpr float potassium_per_internode = 0.012F;

/// Thickness to the power 1/8 times demand to the power 7/8. A split by thickness alone makes a dense bush.
float strength(float pipes, float demand) {
    return demand > least_demand ? demand * eighth_root(pipes / demand) : 0;
}

} // namespace

std::vector<Sap> gather_demand(Organ& organ, const Season& season) {
    // How a fork favours its main stream over its side stream.
    const double on_branch = traits_of(organ, season.species).main_share;
    const double on_trunk =
        organ.is_root ? taproot_share : glm::mix(on_branch, season.species.trunk.main_share, season.dominance());
    const auto main_share = [&](const Internode& fork) {
        return static_cast<float>(fork.order == 0 ? on_trunk : on_branch);
    };

    std::vector<Internode>& nodes = organ.nodes;
    std::vector<Sap> sap(nodes.size());
    for (std::size_t index = nodes.size(); index-- > 0;) {
        Internode& node = nodes[index];
        Sap& here = sap[index];
        const float tip_demand = node.has_tip ? node.exposure * (node.hangs ? hanging_demand : 1) : 0;
        const float bud_demand = node.bud == Bud::active ? bud_size * node.exposure + node.extra_demand : 0;
        here.tip_claim = main_share(node) * strength(1, tip_demand);
        here.bud_claim = (1 - main_share(node)) * strength(bud_size, bud_demand);
        here.claims += here.tip_claim + here.bud_claim;
        node.demand = here.demand + tip_demand + bud_demand;
        node.size = here.offspring + 1;
        if (index == 0) break;

        const Internode& parent = nodes[node.parent];
        const bool is_main = parent.order == 0 ? node.order == 0 : parent.thickest_child == index;
        const float share = is_main ? main_share(parent) : 1 - main_share(parent);
        here.claim = node.vigour * share * strength(node.pipes, node.demand);
        Sap& below = sap[node.parent];
        below.claims += here.claim;
        below.demand += node.demand;
        below.offspring += node.size;
        if (!node.hangs) below.reach = std::max(below.reach, here.reach + node.length);
    }
    return sap;
}

double carry_hormone(Organ& organ, std::span<Sap> sap, const Species& species, double hormone) {
    const OrganTraits& traits = traits_of(organ, species);
    const auto internode_m = static_cast<float>(traits.internode_m);
    const auto respiration_per_m = static_cast<float>(traits.respiration_per_m);
    const auto elongation = static_cast<float>(traits.elongation);
    const auto per_stiff_radius = static_cast<float>(1 / (stiff_twigs * species.wood.twig_radius_m));
    Account spent;
    double potassium_in_wood = 0;
    sap[0].flow = static_cast<float>(hormone);
    for (std::size_t index = 1; index < sap.size(); ++index) {
        Internode& node = organ.nodes[index];
        float flow = sap[node.parent].share_for(sap[index].claim);
        const float respired = flow * std::min(1.F, respiration_per_m * node.length);
        flow -= respired;
        spent.respired += respired;
        const float internodes = node.length / internode_m;
        if (elongation > 0 && !node.hangs) {
            // Thin wood with hormone to spare lengthens.
            const float plenty = std::min(1.F, flow / static_cast<float>(node.size));
            const float stiffness = node.radius * per_stiff_radius;
            const float cost = std::min(flow, internodes * elongation * plenty / (1 + stiffness * stiffness));
            node.length += cost * internode_m;
            flow -= cost;
            spent.built += cost;
        }
        sap[index].flow = flow;
        if (organ.is_root) continue;
        const float arriving = organ.nodes[node.parent].potassium;
        node.potassium = arriving / (1 + potassium_per_internode * internodes);
        potassium_in_wood += (arriving - node.potassium) * flow;
    }
    organ.account.respired += spent.respired;
    organ.account.built += spent.built;
    return potassium_in_wood;
}

} // namespace diorama::plant
