#pragma once

#include "road/input/course_input.hpp"
#include "road/recording/lap_finding.hpp"

/// What kind of line a file holds. Route planners write tracks too, and people save recordings as plain lines, so the
/// format alone does not tell.
namespace diorama::road {

/// Whether a line on the globe comes from a receiver.
[[nodiscard]] bool is_recording(const CourseInput& input, const Fixes& fixes);

/// As from a receiver, or from the coarse elevation model of a route planner.
[[nodiscard]] bool has_noisy_heights(const CourseInput& input, const Fixes& fixes);

/// Whether each pass of a repeated `lap` lies well above or below the one before, as on a spiral ramp.
[[nodiscard]] bool is_spiral(const Fixes& line, const Lap& lap);

/// Whether the fixes only scatter round one point.
[[nodiscard]] bool never_moves(const Fixes& fixes);

} // namespace diorama::road
