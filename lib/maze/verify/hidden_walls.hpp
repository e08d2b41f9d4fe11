#pragma once

#include "maze/verify/verify.hpp"

namespace diorama::maze {

/// Names a flaw if the loops come from something that hides walls, and the route passes through it: glare, paint, a
/// label, a blank patch, faded ink, or a line of pixels that was dropped when the picture was made smaller.
void check_hidden_walls(Answer& answer, const std::vector<Region>& islands, const Evidence& evidence);

} // namespace diorama::maze
