#pragma once

#include "maze/verify/verify.hpp"

namespace diorama::maze {

/// Judges what a route passes: the ink and the colours under it, and the width of its corridors. If it crosses faint
/// ink and another route does not, the answer gets that one.
void check_way(Answer& answer, const Evidence& evidence);

} // namespace diorama::maze
