#pragma once

#include "base/error.hpp"
#include "base/io/input.hpp"
#include "plant/garden/pruning.hpp"

namespace diorama::plant {

inline constexpr double most_fertilizer = 1000;

/// What the gardener does in `year`, and again at intervals of `every` up to and including `until`.
struct Event {
    int year = 1;
    int every = 1;
    int until = 1;
    std::optional<Nutrients> fertilizer; ///< From the start of that year on.
    std::optional<Pruning> pruning;      ///< After that year's growth.
    Place place;                         ///< For messages.

    [[nodiscard]] bool falls_in(int now) const { return now >= year && now <= until && (now - year) % every == 0; }
};

using Schedule = std::vector<Event>;

/// Throws Error, naming the entry, for an unknown key or a value out of range.
[[nodiscard]] Schedule read_schedule(Document document);

} // namespace diorama::plant
