#pragma once

#include "plant/growth/plant.hpp"

namespace diorama::plant {

/// A seed at the origin, in year 0.
[[nodiscard]] Plant sow(const Species& species, std::uint64_t seed);

/// One year of life. It depends on the past alone, so a longer run passes through every shorter one.
/// `fertilizer` scales the soil's supply of each nutrient. Throws Error past the limit on segments.
void grow_one_year(Plant& plant, const Species& species, const Nutrients& fertilizer);

[[nodiscard]] Ledger ledger_of(const Plant& plant);

} // namespace diorama::plant
