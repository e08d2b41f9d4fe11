#pragma once

#include "extract/input/surface.hpp"
#include "extract/trace/network.hpp"

namespace diorama::extract {

/// Joins the arms at every junction in pairs, as straight as can be, so that only whole lines and rings are left.
/// Returns the junctions that cannot be passed without a sharp turn.
std::vector<Vec2> pass_through_junctions(Network& network, const Surface& surface, double width);

} // namespace diorama::extract
