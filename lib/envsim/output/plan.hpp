#pragma once

#include "draw/figure.hpp"
#include "envsim/query.hpp"

namespace diorama::envsim {

/// Draws the scene from above, cut at the flight's median height: signal strength or else wind speed as colour, wind
/// as arrows, areas, boundaries and the track. The findings need their summary and track.
void draw_plan(Figure& figure, const Box2& area, const Environment& environment, const Findings& findings);

} // namespace diorama::envsim
