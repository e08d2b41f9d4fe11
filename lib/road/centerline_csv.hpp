#pragma once

#include "base/io/sink.hpp"
#include "road/line/centerline.hpp"

namespace diorama::road {

/// One row a station: `t,x,y,z,heading_deg,grade,curvature,distance,bank_deg,width,up_x,up_y,up_z,closed`, in the world
/// frame, for a drive at `speed` (world units a second). The heading runs counter-clockwise from +x; a vertical stretch
/// has no grade. Up is the normal of the road's surface.
void write_centerline(const Sink& sink, const Centerline& line, double speed);

} // namespace diorama::road
