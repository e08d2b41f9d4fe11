#include "plant/growth/sprouting.hpp"

#include "base/maths.hpp"
#include "plant/growth/heading.hpp"
#include "plant/growth/vessels.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// A tip with less hormone than this rests, and may die.
constexpr double least_growth = 0.25;
constexpr double starving_tip_dies = 0.3;
/// Only a tip with this much hormone can abort and leave its place to the buds below, which makes an even fork.
constexpr double least_to_fork = 0.8;
/// A leader that has lost its dominance forks this many times as readily as a branch.
constexpr double leader_forking = 4;
/// The yearly chance that a tip dies of age once it has reached its span.
constexpr double old_tip_dies = 0.1;
/// The spacing, in internodes, of the nodes of a whorl, of the stems of a shrub, and of the roots at the collar.
constexpr double tier_spacing = 0.2;
constexpr double stem_spacing = 0.07;
constexpr double collar_spacing = 0.3;
/// A hanging strand seldom branches, and ends this share of the plant's height above the ground.
constexpr double hanging_branching = 0.04;
constexpr double hanging_clearance = 0.22;
/// A dormant bud in the deepest shade wakes this much less often than one in the open.
constexpr double waking_in_shade = 0.1;
/// The buds in this lowest share of the trunk wake this many times as readily, and make suckers.
constexpr double collar_share = 0.05;
constexpr double suckering = 4;
/// Old roots put out new ones, which keeps an old or a potted plant fed.
constexpr double root_sprout_chance = 0.03;

constexpr double pot_floor_share = 0.8;

/// A leader in deep shade grows this much longer shoots.
constexpr double stretch_in_shade = 0.3;

/// How much each trait differs from cell to cell.
constexpr double length_spread = 0.2;
constexpr double bud_threshold_spread = 0.6;
constexpr double growth_spread = 0.12;
constexpr double angle_spread = 0.2;
constexpr double slope_spread = 0.2;

class Sprouter {
public:
    Sprouter(Organ& organ, std::span<const Sap> sap, const Season& season, const VoxelGrid& resource)
        : organ_(organ), nodes_(organ.nodes), chance_(organ.chance), sap_(sap), season_(season), resource_(resource),
          species_(season.species), traits_(traits_of(organ, season.species)), dominance_(season.dominance()),
          year_(static_cast<std::int16_t>(season.year)) {}

    void run() {
        // From the tips down, so that the buds below an aborted tip take its hormone in the same year.
        for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
            if (nodes_[index].has_tip) grow_tip(index);
            if (nodes_[index].bud == Bud::active)
                feed_bud(index);
            else if (nodes_[index].bud == Bud::dormant)
                maybe_wake(nodes_[index]);
        }
    }

private:
    void grow_tip(std::uint32_t index) {
        Internode& node = nodes_[index];
        const double hormone = sap_[index].share_for(sap_[index].tip_claim);
        const bool grounded =
            node.hangs && node.position.z < hanging_clearance * season_.height * chance_.factor(bud_threshold_spread);
        if (hormone < least_growth || grounded) {
            organ_.account.respired += hormone;
            node.has_tip = node.order == 0 || !chance_.happens(starving_tip_dies);
            return;
        }
        node.has_tip = false;
        if (node.bud == Bud::active && hormone > least_to_fork && chance_.happens(chance_of_abort(node))) {
            Internode& below = nodes_[node.parent].bud == Bud::active ? nodes_[node.parent] : node;
            for (Internode* bearer : {&node, &below}) {
                bearer->bud_store += static_cast<float>(hormone / 2);
                bearer->bud_threshold = 0;
            }
            return;
        }
        Internode next = successor_of(index);
        // A taproot that meets the floor of its pot goes on as any root does.
        const Soil& soil = species_.soil;
        if (next.order == 0 && soil.pot_radius_m > 0 && node.position.z < -pot_floor_share * soil.pot_depth_m)
            next.order = 1;
        extend(next, hormone);
    }

    [[nodiscard]] double chance_of_abort(const Internode& tip) const {
        if (organ_.is_root || tip.hangs) return 0;
        if (tip.order == 0) {
            if (tip.position.z < species_.trunk.clear_height_m) return 0;
            return leader_forking * species_.crown.fork_chance * (1 - dominance_);
        }
        return species_.crown.fork_chance + old_tip_dies * maths::square(relative_age(tip));
    }

    /// 0 for a new growing point, 1 for one at the end of its span.
    [[nodiscard]] double relative_age(const Internode& tip) const {
        return maths::square((year_ - tip.axis_born) / species_.ageing.tip_life_years);
    }

    void feed_bud(std::uint32_t index) {
        Internode& node = nodes_[index];
        node.bud_store += sap_[index].share_for(sap_[index].bud_claim);
        const double hormone = node.bud_store;
        if (hormone > std::max<double>(node.bud_threshold, least_growth)) {
            node.bud = Bud::spent;
            node.bud_store = node.extra_demand = 0;
            extend(branch_from(index), hormone);
            return;
        }
        if (year_ - node.bud_born >= traits_.bud_life_years) node.bud = Bud::dormant;
        node.bud_store = node.bud == Bud::active ? static_cast<float>(hormone * species_.cells.storage) : 0;
        organ_.account.respired += hormone - node.bud_store;
    }

    void maybe_wake(Internode& node) {
        const bool at_collar = node.order == 0 && node.position.z < collar_share * season_.height;
        const double readiness =
            organ_.is_root ? root_sprout_chance : species_.crown.sprout_chance * (at_collar ? suckering : 1);
        if (!node.hangs && species_.cells.regrowth > 0 &&
            chance_.happens(readiness * (waking_in_shade + node.exposure)))
            wake_bud(node, year_, species_.cells.regrowth);
    }

    /// The start of a node that carries on the axis of node `index`.
    [[nodiscard]] Internode successor_of(std::uint32_t index) const {
        const Internode& parent = nodes_[index];
        // An axis bends away from each bud that it leaves behind.
        const double zigzag = organ_.is_root || parent.hangs || parent.order == 0 ? 0 : species_.crown.zigzag;
        return {.direction = parent.direction - parent.bud_side * static_cast<float>(zigzag),
                .exposure = parent.exposure,
                .potassium = parent.potassium,
                .slope = parent.slope,
                .parent = index,
                .born = year_,
                .axis_born = parent.axis_born,
                .order = parent.order,
                .hangs = parent.hangs,
                .bud_born = year_};
    }

    /// The start of the first node of the branch that the bud of node `index` makes.
    [[nodiscard]] Internode branch_from(std::uint32_t index) {
        const Internode& parent = nodes_[index];
        Internode node = successor_of(index);
        node.axis_born = year_;
        node.vigour = static_cast<float>(chance_.factor(traits_.unevenness));
        node.is_sprout = parent.bud_born != parent.born;
        // The bud at the end of a stump takes the place of the axis that was cut.
        const bool takes_over = node.is_sprout && parent.thickest_child == 0;
        if (!takes_over && node.order < UINT8_MAX) ++node.order;
        const double angle_deg = traits_.branch_angle_deg * (takes_over ? 0.5 : 1) * chance_.factor(angle_spread);
        const auto [sin, cos] = maths::sin_cos_deg(angle_deg);
        node.direction = Vec3(parent.direction) * cos + Vec3(parent.bud_side) * sin;
        node.slope = static_cast<float>(organ_.is_root ? root_slope()
                                                       : species_.gravity.rise + slope_spread * chance_.deviation());
        if (!organ_.is_root && node.order > 1 && !node.hangs)
            node.hangs = chance_.happens(species_.crown.hanging_share * (1 - dominance_));
        return node;
    }

    /// Most roots run just under the surface, and a few sink.
    [[nodiscard]] double root_slope() {
        constexpr double shallowest = -0.15;
        constexpr double steepest = -1.8;
        const double draw = chance_.uniform();
        return glm::mix(shallowest, steepest, draw * draw * draw);
    }

    /// The most hormone that one tip can build into wood in a year.
    [[nodiscard]] double capacity(const Internode& node) {
        const double growth_m = organ_.is_root ? traits_.yearly_growth_m : longest_shoot_m(node);
        return growth_m / traits_.internode_m * season_.pace * chance_.factor(growth_spread);
    }

    [[nodiscard]] double longest_shoot_m(const Internode& node) const {
        if (node.hangs) return species_.crown.hanging_growth_m;
        const double levelness = std::min(1.F, 1 - nodes_[node.parent].direction.z);
        const double limb_m =
            traits_.yearly_growth_m * (1 - species_.gravity.level_handicap * levelness) / (1 + relative_age(node));
        const double leader_m = species_.trunk.yearly_growth_m * (1 + stretch_in_shade * season_.crowding);
        if (node.order == 0) return glm::mix(limb_m, leader_m, dominance_);
        return node.order == 1 ? limb_m : limb_m * species_.crown.twig_growth;
    }

    /// Grows a year's shoot that starts with `node`. What the tip cannot use is stored in the new buds, so that a
    /// strong shoot branches in the next year instead of running on as a bare whip.
    void extend(Internode node, double hormone) {
        const double used = std::min(hormone, capacity(node));
        const int plain = std::max(1, static_cast<int>(std::floor(used + 0.5)));
        const int whorl = whorl_size(node);
        const bool whorl_first = node.parent == 0 && year_ == 1;
        make_room(nodes_.size() + static_cast<std::size_t>(plain + whorl));
        for (int step = 0; step < plain + whorl; ++step) {
            const bool in_whorl = whorl_first ? step < whorl : step >= plain;
            const double internodes = in_whorl ? whorl_spacing() : used / plain * chance_.factor(length_spread);
            node.length = static_cast<float>(traits_.internode_m * internodes);
            node.bud = in_whorl || chance_.happens(share_of_active_buds(node)) ? Bud::active : Bud::dormant;
            node.bud_threshold =
                in_whorl ? 0 : static_cast<float>(traits_.bud_threshold * chance_.factor(bud_threshold_spread));
            const double surplus = (hormone - used) / (plain + whorl);
            node.bud_store = node.bud == Bud::active ? static_cast<float>(surplus) : 0;
            organ_.account.respired += surplus - node.bud_store;
            append(node);
            node = successor_of(static_cast<std::uint32_t>(nodes_.size() - 1));
        }
        nodes_.back().has_tip = true;
        organ_.account.built += used;
    }

    /// Room costs nothing until it is used, whereas each move holds the nodes twice: so it grows in large steps.
    void make_room(std::size_t count) {
        constexpr std::size_t step = 3;
        segment_limit.enforce(static_cast<double>(count), "use fewer years or less fertiliser");
        if (count > nodes_.capacity()) nodes_.reserve(std::min<std::size_t>(step * count, segment_limit.most));
    }

    /// The close-set buds, sure to burst, at the foot of a seedling or at the end of a leader's shoot.
    [[nodiscard]] int whorl_size(const Internode& first) const {
        if (first.order > 0) return 0;
        if (first.parent == 0 && year_ == 1) return static_cast<int>(traits_.basal_branches);
        return organ_.is_root ? 0 : static_cast<int>(species_.trunk.whorl);
    }

    [[nodiscard]] double whorl_spacing() const {
        if (organ_.is_root) return collar_spacing;
        return year_ == 1 && traits_.basal_branches > 0 ? stem_spacing : tier_spacing;
    }

    [[nodiscard]] double share_of_active_buds(const Internode& node) const {
        if (node.hangs) return hanging_branching;
        if (node.order > 0 || organ_.is_root) return 1;
        return glm::mix(1.0, species_.trunk.branching, dominance_);
    }

    void append(Internode& node) {
        const Vec3f start = nodes_[node.parent].position;
        node.direction = steer(organ_, node, start, season_, resource_);
        node.position = start + node.direction * node.length;
        node.bud_side = richest_side(nodes_, node, species_, chance_.offset());
        node.id = organ_.next_id;
        organ_.next_id += 2;
        nodes_.push_back(node);
    }

    Organ& organ_;
    std::vector<Internode>& nodes_;
    Chance& chance_;
    std::span<const Sap> sap_;
    const Season& season_;
    const VoxelGrid& resource_;
    const Species& species_;
    const OrganTraits& traits_;
    double dominance_;
    std::int16_t year_;
};

} // namespace

Organ seed_organ(const Species& species, bool is_root, Chance chance) {
    const Internode seed{.direction = is_root ? -upward : upward,
                         .slope = static_cast<float>(species.gravity.rise),
                         .has_tip = true,
                         .bud_side = {1, 0, 0}};
    return {.is_root = is_root, .chance = chance, .nodes = {seed}, .next_id = is_root ? 1U : 2U};
}

void sprout(Organ& organ, std::span<const Sap> sap, const Season& season, const VoxelGrid& resource) {
    Sprouter(organ, sap, season, resource).run();
}

} // namespace diorama::plant
