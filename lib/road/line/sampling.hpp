#pragma once

#include "geometry/spline.hpp"
#include "road/line/centerline.hpp"
#include "road/line/route.hpp"

#include <optional>

namespace diorama::road {

struct SamplingOptions {
    SplineKind spline = SplineKind::centripetal;
    std::optional<int> samples; ///< For each segment; by default few on straights and more in bends and on crests.
};

/// A smooth line through every point of `route`, with widths and curvature. Between two points the height stays
/// between theirs, except under the uniform spline, which is Babylon.js's in all three coordinates.
/// Throws Error past `station_limit`.
[[nodiscard]] Centerline sample_route(const Route& route, const SamplingOptions& options);

} // namespace diorama::road
