#pragma once

#include "plant/garden/faults.hpp"
#include "plant/growth/plant.hpp"
#include "plant/site/obstacles.hpp"

#include <optional>

namespace diorama::plant {

/// A shape to clip a crown to. It fills the box of that centre and size; a cone has its point at the top.
struct Envelope {
    enum class Shape { box, sphere, cylinder, cone };

    Shape shape = Shape::sphere;
    Vec3 centre{0};
    Vec3 size{1};

    [[nodiscard]] bool contains(const Vec3& point) const;
};

/// What to cut at one time. Each cut takes all that grows beyond it.
struct Pruning {
    std::vector<std::uint32_t> ids; ///< Of segments, in the shoots or the roots.
    std::optional<double> above_m;  ///< All wood that reaches higher.
    std::optional<double> below_m;  ///< The branches that leave the trunk lower down.
    std::optional<Envelope> envelope;
    std::vector<FaultKind> faults;
};

/// Cuts the plant, and returns how many segments went. The dormant buds behind a cut wake, and take over some of the
/// demand of what was lost; a fault or a low branch is cut flush, and wakes none. Throws Error for an unknown id.
std::size_t prune(Plant& plant, const Species& species, const Pruning& pruning, const Obstacles& obstacles);

} // namespace diorama::plant
