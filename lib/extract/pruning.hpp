#pragma once

#include "extract/network.hpp"
#include "extract/surface.hpp"

/// Cutting a network down to what one stroke of a pen could draw.
namespace diorama::extract {

/// Removes dead ends, but for the two ends of an open course.
void remove_spurs(Network& network);

/// Removes pit lanes, short cuts and rungs, until every junction has as many ways in as out.
/// Of several ways between two junctions, the one that is short, thin and joins at an angle goes.
/// Returns the places of those that were too wide to be mere side roads.
std::vector<Vec2> remove_side_roads(Network& network, const Surface& surface, double width);

} // namespace diorama::extract
