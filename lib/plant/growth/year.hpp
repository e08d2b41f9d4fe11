#pragma once

#include "plant/growth/surroundings.hpp"

#include <functional>

namespace diorama::plant {

/// Does some work on the shoots and some on the roots: on two threads, if the plant is large enough to gain by it.
void side_by_side(const Plant& plant, const std::function<void()>& above, const std::function<void()>& below);

/// A seed at the origin, in year 0.
[[nodiscard]] Plant sow(const Species& species, std::uint64_t seed);

/// One year of life. It depends on the past alone, so a longer run passes through every shorter one.
/// `fertilizer` scales the soil's supply of each nutrient. Throws Error past the limit on segments.
void grow_one_year(Plant& plant, const Species& species, const Nutrients& fertilizer, Surroundings& surroundings);

[[nodiscard]] ShadeAndRoots presence_of(const Plant& plant, const Species& species);

[[nodiscard]] Ledger ledger_of(const Plant& plant);

} // namespace diorama::plant
