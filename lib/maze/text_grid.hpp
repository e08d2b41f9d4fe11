#pragma once

#include "base/io/input.hpp"
#include "base/io/sink.hpp"
#include "maze/solve.hpp"

namespace diorama::maze {

/// A maze typed as text: `#` is wall, `.` or a space is floor, `S` is the start and `G` the goal.
struct TextGrid {
    std::vector<std::string> rows; ///< As typed.
    Bitmap walls;
    GivenEnds letters;
};

/// False for an empty file, and for one that begins with binary data.
[[nodiscard]] bool looks_like_text(std::string_view bytes);

/// Takes the file in any encoding that `decode_text` does. Empty lines and a title above the grid are passed over.
/// Throws Error, with the line, for any other letter, a second `S` or `G`, or a row of another length.
[[nodiscard]] TextGrid parse_grid(Document document);

/// Ends that are neither given nor lettered are the gaps in the grid's edge.
[[nodiscard]] Solution solve_grid(const TextGrid& grid, const GivenEnds& given);

/// The grid as typed, with `o` along the route.
void write_grid(const Sink& sink, TextGrid grid, const Solution& solution);

/// The same for a picture, a letter a pixel; the outside is written as wall.
void write_grid(const Sink& sink, const Solution& solution);

} // namespace diorama::maze
