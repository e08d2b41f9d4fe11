#pragma once

#include "road/spine/spine.hpp"

namespace diorama::road {

struct Terrain {
    Mesh ground;   ///< The part `terrain`.
    Mesh supports; ///< The part `support`: the piers of the bridges, if there are any.
};

/// A rectangle of ground that reaches `margin` beyond the road. It meets both edges, lies under the road everywhere,
/// passes under bridges, and is as even as it can be in between. Its triangles grow with the distance from the road.
[[nodiscard]] Terrain build_terrain(const Spine& spine, const Section& section, double margin);

} // namespace diorama::road
