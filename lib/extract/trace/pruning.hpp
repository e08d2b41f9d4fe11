#pragma once

#include "extract/input/surface.hpp"
#include "extract/trace/network.hpp"

#include <functional>

/// Cutting a network down to what one stroke of a pen could draw.
namespace diorama::extract {

/// Removes the dead ends but for the `kept` longest: two for an open course, and none for a loop.
/// Those that are hairpins stay as well.
void remove_spurs(Network& network, std::size_t kept, const std::function<bool(const Edge&)>& is_hairpin);

/// Removes pit lanes, short cuts and rungs, until every junction has as many ways in as out.
/// Of several ways between two junctions, the one that is short, thin and joins at an angle goes.
/// Returns the places of those that were too wide to be mere side roads.
std::vector<Vec2> remove_side_roads(Network& network, const Surface& surface, double width);

} // namespace diorama::extract
