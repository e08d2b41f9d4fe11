#pragma once

#include "extract/trace/trace.hpp"

namespace diorama::extract {

/// What is known of how a traced course runs, in pixels.
struct Heading {
    std::optional<Vec2> start;
    std::optional<Vec2> goal;
    std::optional<bool> closed;
    std::vector<Vec2> earlier; ///< A former version, whose start and direction hold unless a start is given.
};

/// Gives a traced line its start, direction and end. By itself a loop begins with its longest straight and runs
/// clockwise, and an open line begins at the end nearer the top left. To a goal, a loop goes the long way round.
[[nodiscard]] Line headed_line(const Trace& trace, const Heading& heading);

} // namespace diorama::extract
