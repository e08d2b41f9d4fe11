#pragma once

#include "extract/input/surface.hpp"
#include "extract/trace/network.hpp"
#include "vision/regions.hpp"

/// From the raw skeleton to the lines that were drawn. `width` is the usual width of the road in pixels.
namespace diorama::extract {

/// The median width of the road along an edge.
[[nodiscard]] double width_along(const Edge& edge, const Surface& surface);

struct UsualWidth {
    double width = 0;
    bool steady = false; ///< As the stroke of a pen is, so that a wider stretch holds something more.
};

/// The median width of the road in one piece of a surface.
[[nodiscard]] UsualWidth usual_width(const Network& network, const Surface& surface, const Region& piece);

/// Removes lines far thinner than the road and the twigs that thinning leaves at corners and ragged edges, and makes
/// one junction of a knot of them.
void remove_artefacts(Network& network, const Surface& surface, double width);

/// Joins tips that face each other across a lifted pen, the gap between dashes, a start line or a bridge.
/// Returns the two sides of each gap.
std::vector<std::array<Vec2, 2>> bridge_gaps(Network& network, const Surface& surface, double width, const Bitmap& ink);

} // namespace diorama::extract
