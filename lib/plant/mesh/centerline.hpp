#pragma once

#include "plant/skeleton/axes.hpp"

#include <algorithm>

namespace diorama::plant {

/// The line through the joints of one axis. Reusable, so that a twig costs no allocation.
/// Each look-up starts where the last one ended, so those that lie near one another are quick.
class Centerline {
public:
    struct Joint {
        Vec3f point{0};
        float radius = 0;
        float distance = 0;
        std::uint32_t segment = 0; ///< The one that ends here.
    };

    /// A place between the joint of this index and the one before.
    struct Place {
        std::size_t joint = 1;
        float share = 0;
    };

    /// Where a point lies beside the line.
    struct Offset {
        float distance = 0;  ///< Along the line.
        Vec3f out{0};        ///< From the line to the point.
        float clearance = 0; ///< From the bark to the point; negative in the wood.
    };

    /// With a `foot`, the line starts that far below its first joint.
    void trace(const Skeleton& skeleton, const Axes& axes, const Axis& axis, float foot = 0);

    [[nodiscard]] std::span<const Joint> joints() const { return joints_; }
    [[nodiscard]] float length() const { return joints_.back().distance; }

    /// Beyond its ends, the line stops.
    [[nodiscard]] Place place_at(float distance) {
        while (cursor_ + 1 < joints_.size() && joints_[cursor_].distance < distance) ++cursor_;
        while (cursor_ > 1 && joints_[cursor_ - 1].distance > distance) --cursor_;
        const float start = joints_[cursor_ - 1].distance;
        const float span = joints_[cursor_].distance - start;
        return {cursor_, span > 0 ? std::clamp((distance - start) / span, 0.F, 1.F) : 1};
    }
    [[nodiscard]] Vec3f point_at(float distance) {
        const auto [joint, share] = place_at(distance);
        return joints_[joint - 1].point + (joints_[joint].point - joints_[joint - 1].point) * share;
    }
    [[nodiscard]] float radius_at(Place place) const {
        return glm::mix(joints_[place.joint - 1].radius, joints_[place.joint].radius, place.share);
    }
    /// Averaged over the wood's own thickness, so that the rings of a thick bend do not cut one another.
    [[nodiscard]] Vec3f tangent_at(float distance, float radius) {
        const Vec3f behind = point_at(distance - 2 * radius);
        return unit_or(point_at(distance + 2 * radius) - behind, Vec3f(upward));
    }

    /// From the nearest place that can be reached from `joint` without moving away from the point.
    [[nodiscard]] Offset offset_of(const Vec3f& point, std::size_t joint) const;

private:
    std::vector<Joint> joints_;
    std::size_t cursor_ = 1;
};

} // namespace diorama::plant
