#include "plant/mesh/centerline.hpp"

#include "geometry/polyline.hpp"

namespace diorama::plant {

void Centerline::trace(const Skeleton& skeleton, const Axes& axes, const Axis& axis, float foot) {
    joints_.clear();
    cursor_ = 1;
    const std::span<const std::uint32_t> segments = axes.joints_of(axis);
    const auto add = [&](const Vec3f& point, std::size_t joint) {
        const float distance = joints_.empty() ? 0 : length() + glm::distance(joints_.back().point, point);
        joints_.push_back(
            {point, static_cast<float>(radius_at_joint(skeleton, axes, axis, joint)), distance, segments[joint]});
    };
    if (foot > 0) add(skeleton.segments[segments[0]].end - Vec3(0, 0, foot), 0);
    for (std::size_t joint = 0; joint < segments.size(); ++joint) add(skeleton.segments[segments[joint]].end, joint);
}

Centerline::Offset Centerline::offset_of(const Vec3f& point, std::size_t joint) const {
    const auto place_on = [&](std::size_t end) {
        return Place{end, static_cast<float>(nearest_share(point, joints_[end - 1].point, joints_[end].point))};
    };
    Place place = place_on(std::min(joint + 1, joints_.size() - 1));
    while (place.share == 1 && place.joint + 1 < joints_.size()) place = place_on(place.joint + 1);
    while (place.share == 0 && place.joint > 1) place = place_on(place.joint - 1);
    const Joint& from = joints_[place.joint - 1];
    const Joint& to = joints_[place.joint];
    const Vec3f out = point - glm::mix(from.point, to.point, place.share);
    return {glm::mix(from.distance, to.distance, place.share), out, glm::length(out) - radius_at(place)};
}

} // namespace diorama::plant
