#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace diorama::road {

/// A stretch of road that is lifted as a whole. Decks stand in the order of the course, and the last leads to the
/// first.
struct Deck {
    bool pinned = false;  ///< It may not be lifted at all.
    double most_rise = 0; ///< How much more the next deck may be lifted,
    double most_fall = 0; ///< and how much less.
};

/// Two decks of which one must pass over the other.
struct Passing {
    std::array<std::size_t, 2> decks{};
    std::array<double, 2> shortfall{}; ///< How much more than the other each must be lifted to be the upper.
};

struct Lifts {
    std::vector<double> heights;      ///< For each deck.
    std::optional<std::size_t> stuck; ///< The passing for which no way was found; there are no heights then.
};

/// Chooses the upper deck of each passing so that little is lifted; on a tie, the second.
/// The search is complete for about twenty passings that depend on one another, and a bounded effort beyond.
[[nodiscard]] Lifts choose_lifts(const std::vector<Deck>& decks, const std::vector<Passing>& passings);

} // namespace diorama::road
