#pragma once

#include "geometry/vector.hpp"

#include <string_view>
#include <vector>

/// A font of pen strokes, so that previews need no font files and look the same everywhere.
namespace diorama {

/// How wide a label is, here and about so in the fonts of an SVG viewer.
[[nodiscard]] double label_width(std::string_view words, double size);

/// The polylines that spell `words`, from `start` on the baseline, with y down. It has the letters of
/// Europe's Latin alphabets, with their accents. Any other is a box: only in SVG, where a label is text, can it be
/// read.
[[nodiscard]] std::vector<std::vector<Vec2>> label_strokes(std::string_view words, Vec2 start, double size);

} // namespace diorama
