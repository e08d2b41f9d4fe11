#pragma once

#include "maze/landmarks.hpp"

#include <string>

namespace diorama::maze {

struct GivenEnds {
    std::optional<Pixel> start;
    std::optional<Pixel> goal;
};

struct Ends {
    /// Both lie on the floor, unless there is a `problem`.
    std::optional<End> start;
    std::optional<End> goal;
    std::vector<End> candidates; ///< All the landmarks that were considered.
    std::string problem;
};

/// Completes the given ends from the landmarks, where these leave no doubt. A dot that is an end becomes floor.
[[nodiscard]] Ends choose_ends(Plan& plan, const std::vector<ColorMark>& marks, const GivenEnds& given);

} // namespace diorama::maze
