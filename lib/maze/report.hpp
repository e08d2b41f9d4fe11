#pragma once

#include "base/error.hpp"
#include "formats/course_file.hpp"
#include "formats/json/json_writer.hpp"
#include "maze/solve.hpp"

/// A solution put into words and files.
namespace diorama::maze {

/// The keys are listed in docs/maze-solve.md.
[[nodiscard]] Json report_of(const Solution& solution, const GivenEnds& given);

/// The negative answer for a maze that is not solved: why, and the options to try, ready to paste.
[[nodiscard]] Error refusal_of(const Solution& solution, const GivenEnds& given);

/// An open course along `line`, as wide as the corridors. Throws Error if it has more points than a course may.
[[nodiscard]] Course course_along(const std::vector<Vec2>& line, const Plan& plan);

} // namespace diorama::maze
