#pragma once

#include "road/line/centerline.hpp"

namespace diorama::road {

/// Leans the road into its bends, gradually: by `most_rad` in the course's typical bend and in tighter ones, and by
/// less in wider ones. Straights stay level.
[[nodiscard]] Centerline bank_bends(Centerline line, double most_rad);

} // namespace diorama::road
