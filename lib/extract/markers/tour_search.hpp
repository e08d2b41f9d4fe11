#pragma once

#include "extract/markers/order.hpp"
#include "extract/markers/tour_cost.hpp"

namespace diorama::extract {

/// The order of least cost that can be found: a guess, bettered until no exchange of two or three links helps.
/// A link is doubtful where such an exchange would cost next to nothing. A loop sets out for the nearer marker.
[[nodiscard]] Order smoothest_order(const TourCost& cost);

} // namespace diorama::extract
