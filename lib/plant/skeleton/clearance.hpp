#pragma once

#include "plant/skeleton/skeleton.hpp"

#include <span>

namespace diorama::plant {

/// Makes the branches of one organ keep clear of one another, by enough for bark that strays `tolerance` from them.
/// Limbs bend away from one another. Twigs move a little, and one that still has no room dies there: it and all beyond
/// it get a radius of 0. The trunk and the taproot stay as they are. The first segment is the seed.
void keep_clear(std::span<Segment> segments, double tolerance);

} // namespace diorama::plant
