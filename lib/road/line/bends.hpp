#pragma once

#include "road/line/centerline.hpp"

namespace diorama::road {

/// The curvature at even steps of about half a width, blurred over a few widths: the bends as a driver sees them.
struct Bends {
    std::vector<double> curvatures; ///< From the start; on an open line, also at the end.
    double step = 0;
};

[[nodiscard]] Bends bends_of(const Centerline& line);

/// Leans the road into its bends, gradually: by `most_rad` in the course's typical bend and in tighter ones, and by
/// less in wider ones. Straights stay level.
[[nodiscard]] Centerline bank_bends(Centerline line, double most_rad);

} // namespace diorama::road
