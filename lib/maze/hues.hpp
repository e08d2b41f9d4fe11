#pragma once

#include "base/image.hpp"

/// Colours by their hue and strength.
namespace diorama::maze {

inline constexpr int hues = 24; ///< Of 15 degrees, from red.
inline constexpr int strong_chroma = 60;

[[nodiscard]] inline bool is_strong(Color color) {
    return chroma(color) >= strong_chroma;
}

/// `color` is not grey.
[[nodiscard]] int hue(Color color);

/// False where the layout or the palette rules out any strong colour.
[[nodiscard]] bool has_color(const Image& image);

/// Whether the ink on a pale paper is of many strong colours. Its yellows are then nearly as light as the paper, and
/// any stretch of wall would pass for a mark.
[[nodiscard]] bool is_rainbow(const Image& image);

} // namespace diorama::maze
