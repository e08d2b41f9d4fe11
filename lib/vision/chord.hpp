#pragma once

#include "vision/bitmap.hpp"

namespace diorama {

/// The local width of a stroke or a corridor: the shortest of eight straight lines through `at` over pixels that are
/// `value`, or `reach` if that is less. Beyond the edges all is clear.
[[nodiscard]] double shortest_chord(const Bitmap& bitmap, Pixel at, double reach, bool value = true);

} // namespace diorama
