#pragma once

#include "road/overlaps/overlap.hpp"

#include <optional>

namespace diorama::road {

inline constexpr Limit overpass_limit{"crossings with an overpass", 2'000};

struct OverpassOptions {
    double clearance = 0;    ///< From one road's surface to the other's, across their widths.
    double max_grade = 0.15; ///< No ramp makes the road steeper; where it already is, it gets no steeper.
    double overhang = 0;     ///< How far walls and rails reach beyond the edges.
};

/// Lifts one road over the other at every crossing, on smooth ramps, and leaves given heights where they are. Stretches
/// that overlap side by side are lifted too, if there is room for all their ramps. If a crossing cannot be bridged,
/// leaves `line` alone and returns that crossing. Throws Error past `overpass_limit`.
[[nodiscard]] std::optional<RoadCrossing> add_overpasses(Centerline& line, const OverpassOptions& options);

} // namespace diorama::road
