#pragma once

#include "plant/garden/schedule.hpp"

#include <functional>

namespace diorama::plant {

/// Everything that decides how a plant turns out.
struct Garden {
    Species species;
    std::uint64_t seed = 1;
    Nutrients fertilizer; ///< Until the schedule says otherwise.
    Schedule schedule;
};

/// Grows a plant for its species' years, tending it by the schedule, and shows it to `each_year` after every one of
/// them. Throws Error for a cut that cannot be made, and past the limits on size and work.
[[nodiscard]] Plant grow(const Garden& garden, const std::function<void(const Plant&)>& each_year = {});

} // namespace diorama::plant
