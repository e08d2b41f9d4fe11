#pragma once

#include "road/line/centerline.hpp"

#include <array>
#include <vector>

namespace diorama::road {

/// The two passes of the centreline through one point of the plan, the earlier first.
using RoadCrossing = std::array<Station, 2>;

[[nodiscard]] std::vector<RoadCrossing> find_crossings(const Centerline& line);

/// One of two roads that lie over each other.
struct OverlappingRoad {
    double begin = 0; ///< Distances along the course; on a loop they may be below 0 or beyond its length.
    double end = 0;
    double headroom = 0; ///< The least by which it is above the other, across both widths; negative where it is not.
};

/// How far the two roads of a crossing cover each other, each taken `overhang` wider on both sides.
[[nodiscard]] std::array<OverlappingRoad, 2> measure_overlap(const Centerline& line, const RoadCrossing& crossing,
                                                             double overhang);

} // namespace diorama::road
