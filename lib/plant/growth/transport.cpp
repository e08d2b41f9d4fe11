#include "plant/growth/transport.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// A bud counts as half a tip, in demand and in thickness.
constexpr double bud_size = 0.5;
/// The tip of a hanging strand draws for the leaves all along it.
constexpr double hanging_demand = 5;
/// The taproot yields to the roots that leave it, which spread where the soil is rich.
constexpr double taproot_share = 0.45;
/// Wood this many times as thick as a twig lengthens at half the rate.
constexpr double stiff_twigs = 3;
/// The share of the sap's potassium that each internode builds into its wood.
constexpr double potassium_per_internode = 0.012;

/// Thickness to the power 1/8 times demand to the power 7/8. A split by thickness alone makes a dense bush.
double strength(double pipes, double demand) {
    return demand > 0 ? demand * std::sqrt(std::sqrt(std::sqrt(pipes / demand))) : 0;
}

double bud_demand(const Internode& node) {
    return node.bud == Bud::active ? bud_size * node.exposure + node.extra_demand : 0;
}

/// How a fork favours its main stream over its side stream.
class Split {
public:
    Split(const Organ& organ, const Species& species, int year)
        : branch_(traits_of(organ, species).main_share),
          trunk_(organ.is_root ? taproot_share
                               : glm::mix(branch_, species.trunk.main_share, dominance(species, year))) {}

    [[nodiscard]] double main_share(const Internode& fork) const { return fork.order == 0 ? trunk_ : branch_; }

private:
    double branch_;
    double trunk_;
};

/// Lengthens a thin segment that has hormone to spare, and returns what that cost.
double elongate(Internode& node, const OrganTraits& traits, double twig_radius_m) {
    if (node.hangs) return 0;
    const double plenty = std::min(1.0, node.flow / node.size);
    const double rate = traits.elongation * plenty / (1 + maths::square(node.radius / (stiff_twigs * twig_radius_m)));
    const double cost = std::min(node.flow, node.length * rate / traits.internode_m);
    node.length += cost * traits.internode_m;
    return cost;
}

} // namespace

void gather_demand(Organ& organ, const Species& species, int year) {
    const Split split(organ, species, year);
    std::vector<Internode>& nodes = organ.nodes;
    for (Internode& node : nodes) {
        const double tip_demand = node.has_tip ? node.exposure * (node.hangs ? hanging_demand : 1) : 0;
        node.demand = tip_demand + bud_demand(node);
        node.tip_claim = split.main_share(node) * strength(1, tip_demand);
        node.bud_claim = (1 - split.main_share(node)) * strength(bud_size, bud_demand(node));
        node.claims = node.tip_claim + node.bud_claim;
        node.size = 1;
        node.reach = 0;
    }
    for (std::size_t index = nodes.size(); index-- > 1;) {
        Internode& node = nodes[index];
        Internode& parent = nodes[node.parent];
        const bool is_main = parent.order == 0 ? node.order == 0 : parent.thickest_child == index;
        const double main_share = split.main_share(parent);
        node.claim = node.vigour * (is_main ? main_share : 1 - main_share) * strength(node.pipes, node.demand);
        parent.claims += node.claim;
        parent.demand += node.demand;
        parent.size += node.size;
        if (!node.hangs) parent.reach = std::max(parent.reach, node.reach + node.length);
    }
}

void carry_hormone(Organ& organ, const Species& species, double hormone) {
    const OrganTraits& traits = traits_of(organ, species);
    std::vector<Internode>& nodes = organ.nodes;
    nodes[0].flow = hormone;
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        Internode& node = nodes[index];
        node.flow = share_of(nodes[node.parent], node.claim);
        const double respired = node.flow * std::min(1.0, traits.respiration_per_m * node.length);
        node.flow -= respired;
        const double built = elongate(node, traits, species.wood.twig_radius_m);
        node.flow -= built;
        organ.account.respired += respired;
        organ.account.built += built;
    }
}

void carry_potassium(Organ& shoot, const Species& species, double ratio, Account& account) {
    std::vector<Internode>& nodes = shoot.nodes;
    nodes[0].potassium = ratio;
    double in_wood = 0;
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        Internode& node = nodes[index];
        const double arriving = nodes[node.parent].potassium;
        node.potassium = arriving / (1 + potassium_per_internode * node.length / species.shoot.internode_m);
        in_wood += (arriving - node.potassium) * node.flow;
    }
    account.built += in_wood;
    account.shed += ratio * nodes[0].flow - in_wood;
}

} // namespace diorama::plant
