#pragma once

#include "road/overlaps/overlap.hpp"

namespace diorama::road {

/// Brings the later stretch of each overlap into the plane of the earlier one, in height and bank, and blends the
/// change out before and after it. The stations of the overlaps must be close together.
void level_overlaps(Centerline& line, const std::vector<Overlap>& overlaps);

/// The same for the heights of a recording, which drift between two passes of one place. It makes no slope much
/// steeper, even if some of the difference is then left.
void level_drift(Centerline& line, const std::vector<Overlap>& overlaps);

} // namespace diorama::road
