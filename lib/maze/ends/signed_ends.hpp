#pragma once

#include "maze/ends/ends.hpp"

namespace diorama::maze {

/// `ends` holds the openings. A sign at one of them adds to its weight. Any other sign is an end of its own, but for a
/// mark on a drawn `route`, which is only a brighter stretch of it.
void add_signs(std::vector<End>& ends, const FloorPlan& plan, const Signs& signs, const Bitmap& route);

} // namespace diorama::maze
