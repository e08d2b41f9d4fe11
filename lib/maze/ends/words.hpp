#pragma once

#include "vision/regions.hpp"

namespace diorama::maze {

enum class Meaning { no_text, unknown, start, goal };

/// Reads a row of glyphs, given from left to right. It knows the few words that mark the ends of a maze, such as
/// START, IN, S, FINISH, OUT and G, in either case and in most upright typefaces.
[[nodiscard]] Meaning read_word(const std::vector<const Region*>& glyphs);

} // namespace diorama::maze
