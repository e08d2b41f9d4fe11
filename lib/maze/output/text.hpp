#pragma once

#include "base/io/sink.hpp"
#include "maze/input/text_maze.hpp"

namespace diorama::maze {

/// The text as it was typed, with `o` along the route, or `*` if the walls have an `o`.
[[nodiscard]] std::string text_with_route(const TextMaze& maze, const Answer& answer);

/// A picture as text, with a letter for each pixel. The outside is written as wall.
void write_as_text(const Sink& sink, const Answer& answer);

} // namespace diorama::maze
