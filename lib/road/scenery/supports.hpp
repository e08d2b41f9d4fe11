#pragma once

#include "road/scenery/footing.hpp"
#include "road/surface/surface_map.hpp"

namespace diorama::road {

/// Piers under the footings that are bridges: beside each road below, and every few widths. None stands on a road.
/// `ground_at` is a height at or under the ground.
[[nodiscard]] Mesh build_supports(const Spine& spine, const Section& section, const std::vector<Footing>& footings,
                                  const SurfaceMap& map, const std::function<double(Vec2)>& ground_at);

} // namespace diorama::road
