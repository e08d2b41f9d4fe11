#pragma once

#include "plant/skeleton/skeleton.hpp"

#include <span>

namespace diorama::plant {

/// A run of segments that the eye takes for one branch: at each fork it goes on along the main child.
struct Axis {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::uint32_t first = 0; ///< Where its joints start in `Axes::joints`.
    std::uint32_t count = 0; ///< At least two.
    std::uint32_t parent = none;
    std::uint32_t fork = 0; ///< The joint of the parent at which it starts.
    double length = 0;
    bool is_root = false;
};

/// A skeleton cut into axes, parents first. The first runs from the tip of the taproot through the seed to the top.
/// Only what follows a gap is another axis without a parent.
struct Axes {
    std::vector<Axis> all;
    std::vector<std::uint32_t> joints;   ///< Segments, each standing for its end.
    std::vector<std::uint32_t> children; ///< The children of an axis are consecutive: from its entry to the next one's.

    /// From the joint that it shares with its parent to its tip.
    [[nodiscard]] std::span<const std::uint32_t> joints_of(const Axis& axis) const {
        return std::span(joints).subspan(axis.first, axis.count);
    }
};

[[nodiscard]] Axes axes_of(const Skeleton& skeleton);

/// The radius at a joint. At the one that it shares with its parent, a branch has its own.
[[nodiscard]] inline double radius_at_joint(const Skeleton& skeleton, const Axes& axes, const Axis& axis,
                                            std::size_t joint) {
    const bool is_borrowed = joint == 0 && (axis.parent != Axis::none || axis.first != 0);
    return skeleton.segments[axes.joints[axis.first + (is_borrowed ? 1 : joint)]].radius;
}

} // namespace diorama::plant
