#pragma once

#include "road/surface/surface_map.hpp"

namespace diorama::road {

/// Brings the height of each point that is not fixed near the mean of its neighbours, like a stretched sheet.
void even_out(Mesh& ground, const std::vector<bool>& is_fixed);

/// Lowers points until every triangle of the ground is at least `gap` under every triangle of the road.
void keep_under(Mesh& ground, const SurfaceMap& road, double gap);

} // namespace diorama::road
