#pragma once

#include "extract/markers/tour_cost.hpp"

namespace diorama::extract {

/// A cheap tour from the start, with any goal last. Neighbours settle which two links each marker wants by passing
/// messages (min-sum belief propagation, as Bayati, Shah and Sharma use it for matchings), in time linear in the
/// markers.
[[nodiscard]] std::vector<std::size_t> guess_tour(const TourCost& cost);

} // namespace diorama::extract
