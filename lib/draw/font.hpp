#pragma once

#include "geometry/vector.hpp"

#include <string_view>
#include <vector>

/// A font of pen strokes, so that previews need no font files and look the same everywhere.
namespace diorama {

/// How wide a label is.
[[nodiscard]] double label_width(std::string_view words, double size);

/// The polylines that spell `words`, from `start` on the baseline, with y down. Letters beyond ASCII are boxes.
[[nodiscard]] std::vector<std::vector<Vec2>> label_strokes(std::string_view words, Vec2 start, double size);

} // namespace diorama
