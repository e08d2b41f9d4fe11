#pragma once

#include "maze/color_marks.hpp"
#include "maze/ends.hpp"
#include "maze/page.hpp"
#include "maze/plan.hpp"

namespace diorama::maze {

/// The picture, read with walls of one tone.
struct Reading {
    Reading(const Image& image, WallTone tone, std::optional<int> threshold);

    /// Coloured marks are floor in it.
    [[nodiscard]] Plan plan_at(int strictness) const;

    Page page;
    std::vector<ColorMark> marks;
    Plan plan; ///< At strictness 0.
};

/// Walls are dark as a rule, and the thinner tone. Where the two rules disagree or say little, the outline and the
/// ends decide. Whether there is a route never does, or a blocked maze would be solved along its walls.
[[nodiscard]] Reading read_likelier_tone(const Image& image, const GivenEnds& given);

} // namespace diorama::maze
