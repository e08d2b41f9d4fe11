#include "plant/mesh/wind.hpp"

#include "base/random.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// The finest twig bends by this many radians, and wood of this share of the plant's extent by half as many.
constexpr double twig_bend = 0.07;
constexpr double stiff_radius = 0.002;
/// A branch of this share of the plant's extent differs from its parent by up to 0.3 turns, and a shorter one by
/// less. It has its own phase after this share of its length.
constexpr double independent_length = 0.25;
constexpr double settling = 0.7;

} // namespace

std::vector<Wind> wind_of(const Skeleton& skeleton, const Axes& axes) {
    const std::vector<Segment>& segments = skeleton.segments;
    const double extent = extent_of(skeleton);
    // Trees differ in their size, and so those of a stand do not sway in step.
    const Random random(segments.size() -
                        static_cast<std::size_t>(std::ranges::count(segments, true, &Segment::is_root)));
    std::vector<Wind> wind(segments.size(), {0, random.stream(0).uniform()});
    for (const Axis& axis : axes.all) {
        const std::span<const std::uint32_t> joints = axes.joints_of(axis);
        const double independence =
            axis.parent == Axis::none ? 0 : std::min(1.0, axis.length / (independent_length * extent));
        const double shift = independence * random.stream(segments[joints[1]].id).uniform(-0.3, 0.3);
        double distance = 0;
        for (const std::uint32_t joint : joints.subspan(1)) {
            const Segment& segment = segments[joint];
            if (segment.is_root || joint == 0) continue;
            const double length = glm::distance(segment.end, segments[segment.parent].end);
            distance += length;
            wind[joint] = {wind[segment.parent].x + length * twig_bend / (1 + segment.radius / (stiff_radius * extent)),
                           wind[joints[0]].y + shift * std::min(1.0, distance / (settling * axis.length))};
        }
    }
    return wind;
}

} // namespace diorama::plant
