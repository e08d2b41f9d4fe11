#pragma once

#include "extract/network.hpp"
#include "extract/surface.hpp"

/// From the raw skeleton to the lines that were drawn. `width` is the usual width of the road in pixels.
namespace diorama::extract {

/// The median width of the road along an edge.
[[nodiscard]] double width_along(const Edge& edge, const Surface& surface);

/// The median width of the road along the longest piece of a network.
[[nodiscard]] double usual_width(Network network, const Surface& surface);

/// Removes the twigs that thinning leaves at corners and ragged edges, and makes one junction of a knot of them.
void remove_artefacts(Network& network, double width);

/// Joins tips that face each other across a lifted pen, the gap between dashes, a start line or a bridge.
/// Returns the two sides of each gap.
std::vector<std::array<Vec2, 2>> bridge_gaps(Network& network, const Surface& surface, double width);

} // namespace diorama::extract
