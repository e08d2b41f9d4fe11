#pragma once

#include "base/image.hpp"

#include <algorithm>

/// Colours by their hue and strength.
namespace diorama::maze {

inline constexpr int hues = 24; ///< Of 15 degrees, from red.
inline constexpr int strong_chroma = 60;

[[nodiscard]] inline int brightest(Color color) {
    return std::max({color.red, color.green, color.blue});
}

[[nodiscard]] inline int darkest(Color color) {
    return std::min({color.red, color.green, color.blue});
}

[[nodiscard]] inline int chroma(Color color) {
    return brightest(color) - darkest(color);
}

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

/// A grey image of each pixel's darkest channel, in which every strong colour is dark.
[[nodiscard]] Image darkest_channel(const Image& image);

} // namespace diorama::maze
