#pragma once

#include "maze/verify/verify.hpp"

namespace diorama::maze {

/// With walls and floor mistaken for each other, or a frame taken for the outer wall, the way leads round the rim.
void check_rim(Answer& answer, const std::vector<Region>& islands, const Reading& reading);

} // namespace diorama::maze
