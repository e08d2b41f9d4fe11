#pragma once

#include "road/spine/spine.hpp"

namespace diorama::road {

/// A cross-section of the road, as the ground sees it.
struct Footing {
    /// From left to right: the verge, the edge, the middle, the edge and the verge. The verges go on with the road's
    /// surface; under a tube or a profile, all five lie as low as its lowest point.
    std::array<Vec3, 5> points{};
    std::size_t station = 0; ///< The one at or before it.
    double distance = 0;
    bool is_bridge = false; ///< The ground does not come up to it, since another stretch lies below or it loops.

    [[nodiscard]] const Vec3& middle() const { return points[2]; }
    [[nodiscard]] double width() const { return glm::distance(Vec2(points[1]), Vec2(points[3])); }
};

/// How far above the centreline the ground meets a section.
[[nodiscard]] inline double ground_level(const Section& section) {
    return section.is_flat ? 0 : section.lowest;
}

/// Cross-sections no more than `spacing` apart, and closer where the road bends.
[[nodiscard]] std::vector<Footing> footings_of(const Spine& spine, const Section& section, double spacing);

} // namespace diorama::road
