#pragma once

#include "road/line/centerline.hpp"

namespace diorama::road {

/// The attitude of the segment that starts at each point of a path without repeated points; empty if all are level.
/// The road turns over wherever it climbs or falls steeply, by more than `width`, and comes out heading backwards.
[[nodiscard]] std::vector<Attitude> find_vertical_loops(const std::vector<Vec3>& points, bool closed, double width);

} // namespace diorama::road
