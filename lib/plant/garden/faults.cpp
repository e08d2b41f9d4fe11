#include "plant/garden/faults.hpp"

#include "geometry/box_tree.hpp"
#include "geometry/nearest.hpp"
#include "plant/directions.hpp"
#include "plant/skeleton/axes.hpp"

#include <algorithm>
#include <optional>

namespace diorama::plant {
namespace {

/// Shares of the plant's height: the shortest branch worth judging, and the top of the zone of suckers.
constexpr double least_length = 0.05;
constexpr double sucker_height = 0.07;
/// A branch this thick beside the trunk is part of the tree's design.
constexpr double limb_thickness = 0.3;
/// A trunk sprout is at least this many years younger than the wood that it grows from.
constexpr int sprout_lag_years = 5;
/// Branches rub when their centre lines are within this many times the sum of their radii.
constexpr double rubbing_radii = 2;
/// A reverse branch heads over 120 degrees from outward, and is not so steep that its heading means nothing.
constexpr double reverse_cosine = -0.5;
constexpr double least_level_part = 0.5;
/// An inner branch is this thin beside its limb, this dimly lit, and within this share of the limb's length.
constexpr double inner_thickness = 0.35;
constexpr double inner_light = 0.25;
constexpr double inner_reach = 1.0 / 3;
/// An upright branch is within 25 degrees of vertical, on a limb over 55 degrees from it.
constexpr double upright_cosine = 0.906;
constexpr double level_limb_cosine = 0.574;

class FaultFinder {
public:
    explicit FaultFinder(const Skeleton& skeleton)
        : segments_(skeleton.segments), axes_(axes_of(skeleton)), height_(height_of(skeleton)) {
        std::vector<Box3> boxes;
        for (std::uint32_t index = 0; index < axes_.all.size(); ++index) {
            if (!is_long_enough(axes_.all[index])) continue;
            for (const std::uint32_t segment : axes_.joints_of(axes_.all[index]).subspan(1)) {
                if (segments_[segment].is_root) continue;
                obstacles_.push_back({segment, index});
                boxes.push_back(box_round(segment));
            }
        }
        obstacle_tree_ = BoxTree(boxes);
    }

    [[nodiscard]] std::vector<Fault> faults() const {
        std::vector<Fault> faults;
        std::vector<bool> is_removed(axes_.all.size());
        for (std::uint32_t index = 0; index < axes_.all.size(); ++index) {
            const Axis& axis = axes_.all[index];
            if (axis.parent == Axis::none) continue;
            is_removed[index] = is_removed[axis.parent];
            if (is_removed[index] || axis.is_root) continue;
            if (const std::optional<FaultKind> kind = fault_of(index)) {
                faults.push_back({*kind, axes_.joints_of(axis)[1], axis.length});
                is_removed[index] = true;
            }
        }
        std::ranges::sort(faults, {}, &Fault::segment);
        return faults;
    }

private:
    struct Obstacle {
        std::uint32_t segment;
        std::uint32_t axis;
    };

    [[nodiscard]] const Segment& joint(const Axis& axis, std::size_t index) const {
        return segments_[axes_.joints_of(axis)[std::min<std::size_t>(index, axis.count - 1)]];
    }
    [[nodiscard]] const Vec3& start_of(std::uint32_t segment) const { return segments_[segments_[segment].parent].end; }

    [[nodiscard]] bool is_long_enough(const Axis& axis) const {
        return !axis.is_root && !joint(axis, 1).hangs && axis.length >= least_length * height_;
    }

    [[nodiscard]] Box3 box_round(std::uint32_t segment) const {
        return bounds_of(std::array{start_of(segment), segments_[segment].end})
            .grown(rubbing_radii * segments_[segment].radius);
    }

    [[nodiscard]] std::optional<FaultKind> fault_of(std::uint32_t index) const {
        const Axis& axis = axes_.all[index];
        const Axis& limb = axes_.all[axis.parent];
        const Segment& fork = joint(axis, 0);
        const Segment& first = joint(axis, 1);
        if (first.radius > limb_thickness * segments_[0].radius) return std::nullopt;
        const bool on_trunk = axis.parent == 0;
        if (on_trunk && first.is_sprout && fork.end.z < sucker_height * height_) return FaultKind::sucker;
        if (on_trunk && first.born - fork.born >= sprout_lag_years) return FaultKind::trunk_sprout;
        if (!is_long_enough(axis)) return std::nullopt;

        const Vec3 heading = unit_or(joint(axis, axis.count).end - fork.end, upward);
        if (!on_trunk) {
            const Vec3 limb_heading = unit_or(joint(limb, axis.fork + 1).end - joint(limb, axis.fork - 1).end, upward);
            if (heading.z > upright_cosine && limb_heading.z < level_limb_cosine) return FaultKind::upright;
            const Vec3 outward = unit_or(level(fork.end - foot_of(axis)), Vec3{0});
            const double level_part = glm::length(level(heading));
            if (level_part > least_level_part && glm::dot(heading, outward) < reverse_cosine * level_part)
                return FaultKind::reverse;
            if (axis.fork < inner_reach * limb.count && first.radius < inner_thickness * fork.radius &&
                joint(axis, axis.count).light < inner_light)
                return FaultKind::inner;
        }
        return rubs_on_stronger_wood(index) ? std::optional(FaultKind::crossing) : std::nullopt;
    }

    /// Where the limb that carries `axis` leaves the trunk.
    [[nodiscard]] Vec3 foot_of(const Axis& axis) const {
        const Axis* limb = &axis;
        while (limb->parent != Axis::none && axes_.all[limb->parent].parent != Axis::none)
            limb = &axes_.all[limb->parent];
        return joint(*limb, 0).end;
    }

    /// Of two branches that cross, the thinner is at fault. Those that merely start side by side do not cross.
    [[nodiscard]] bool rubs_on_stronger_wood(std::uint32_t index) const {
        const Axis& axis = axes_.all[index];
        const double own_radius = joint(axis, 1).radius;
        for (const std::uint32_t segment : axes_.joints_of(axis).subspan(std::max(2U, axis.count / 3))) {
            const Box3 box = box_round(segment);
            const auto is_clear = [&](std::uint32_t entry) {
                const Obstacle& other = obstacles_[entry];
                return other.axis == index || other.axis == axis.parent || axes_.all[other.axis].parent == index ||
                       joint(axes_.all[other.axis], 1).radius <= own_radius || !touch(segment, other.segment);
            };
            if (!obstacle_tree_.search([&](const Box3& around) { return around.overlaps(box); }, is_clear)) return true;
        }
        return false;
    }

    [[nodiscard]] bool touch(std::uint32_t a, std::uint32_t b) const {
        return distance_between_segments(start_of(a), segments_[a].end, start_of(b), segments_[b].end) <
               rubbing_radii * (segments_[a].radius + segments_[b].radius);
    }

    const std::vector<Segment>& segments_;
    Axes axes_;
    double height_;
    std::vector<Obstacle> obstacles_;
    BoxTree obstacle_tree_;
};

} // namespace

std::vector<FaultKind> all_fault_kinds() {
    using enum FaultKind;
    return {sucker, trunk_sprout, crossing, reverse, inner, upright};
}

std::vector<Fault> find_faults(const Skeleton& skeleton) {
    return FaultFinder(skeleton).faults();
}

} // namespace diorama::plant
