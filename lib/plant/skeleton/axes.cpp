#include "plant/skeleton/axes.hpp"

#include <algorithm>
#include <utility>

namespace diorama::plant {
namespace {

/// The child that grew from the tip stays the main one until a side branch is this many times as thick.
constexpr double branch_loyalty = 1.3;
constexpr double trunk_loyalty = 2.5;

class AxisTracer {
public:
    explicit AxisTracer(const Skeleton& skeleton)
        : segments_(skeleton.segments), first_child_(segments_.size()), next_sibling_(segments_.size()) {
        for (auto index = static_cast<std::uint32_t>(segments_.size()); index-- > 1;) {
            if (is_gap(index)) continue;
            next_sibling_[index] = std::exchange(first_child_[segments_[index].parent], index);
        }
    }

    Axes trace() {
        add_stem();
        for (std::uint32_t index = 1; index < segments_.size(); ++index)
            if (is_gap(index))
                for (std::uint32_t child = first_child_[index]; child != 0; child = next_sibling_[child])
                    add_branch(child, Axis::none, 0);
        // The list grows as it is read.
        for (std::uint32_t index = 0; index < axes_.all.size(); ++index) {
            axes_.children.push_back(static_cast<std::uint32_t>(axes_.all.size()));
            add_children(index);
        }
        axes_.children.push_back(static_cast<std::uint32_t>(axes_.all.size()));
        return std::move(axes_);
    }

private:
    [[nodiscard]] bool is_gap(std::uint32_t index) const { return segments_[index].radius == 0; }

    /// 0 at a tip.
    [[nodiscard]] std::uint32_t main_child(std::uint32_t parent, bool is_root) const {
        std::uint32_t best = 0;
        double best_weight = 0;
        for (std::uint32_t index = first_child_[parent]; index != 0; index = next_sibling_[index]) {
            const Segment& child = segments_[index];
            const double loyalty = child.order == 0 ? trunk_loyalty : branch_loyalty;
            const double weight = child.radius * (child.order == segments_[parent].order ? loyalty : 1);
            if (child.is_root != is_root || weight <= best_weight) continue;
            best = index;
            best_weight = weight;
        }
        return best;
    }

    void follow(std::uint32_t index, bool is_root) {
        for (; index != 0; index = main_child(index, is_root)) axes_.joints.push_back(index);
    }

    void close(Axis axis) {
        axis.count = static_cast<std::uint32_t>(axes_.joints.size()) - axis.first;
        const auto joints = axes_.joints_of(axis);
        for (std::size_t joint = 1; joint < joints.size(); ++joint)
            axis.length += glm::distance(segments_[joints[joint - 1]].end, segments_[joints[joint]].end);
        if (axis.count >= 2) axes_.all.push_back(axis);
    }

    void add_stem() {
        follow(main_child(0, true), true);
        std::ranges::reverse(axes_.joints);
        axes_.joints.push_back(0);
        follow(main_child(0, false), false);
        close({});
    }

    void add_branch(std::uint32_t start, std::uint32_t parent, std::uint32_t fork) {
        const auto first = static_cast<std::uint32_t>(axes_.joints.size());
        axes_.joints.push_back(segments_[start].parent);
        follow(start, segments_[start].is_root);
        close({.first = first, .parent = parent, .fork = fork, .is_root = segments_[start].is_root});
    }

    void add_children(std::uint32_t parent) {
        const Axis axis = axes_.all[parent];
        const auto joint_at = [&](std::uint32_t joint) {
            return joint < axis.count ? axes_.joints[axis.first + joint] : 0;
        };
        for (std::uint32_t joint = axis.first == 0 ? 0 : 1; joint < axis.count; ++joint)
            for (std::uint32_t child = first_child_[joint_at(joint)]; child != 0; child = next_sibling_[child])
                if (child != joint_at(joint + 1) && child != joint_at(joint - 1)) add_branch(child, parent, joint);
    }

    const std::vector<Segment>& segments_;
    std::vector<std::uint32_t> first_child_;
    std::vector<std::uint32_t> next_sibling_;
    Axes axes_;
};

} // namespace

Axes axes_of(const Skeleton& skeleton) {
    return AxisTracer(skeleton).trace();
}

} // namespace diorama::plant
