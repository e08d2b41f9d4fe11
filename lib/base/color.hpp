#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace diorama {

/// sRGB, not premultiplied.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    bool operator==(const Color&) const = default;

    [[nodiscard]] constexpr Color with_alpha(std::uint8_t opacity) const { return {red, green, blue, opacity}; }
};

namespace colors {

inline constexpr Color black{0, 0, 0};
inline constexpr Color white{255, 255, 255};
inline constexpr Color transparent{255, 255, 255, 0};

} // namespace colors

[[nodiscard]] constexpr int brightest(Color color) {
    return std::max({color.red, color.green, color.blue});
}

/// Every strong colour is dark in one of its channels.
[[nodiscard]] constexpr int darkest(Color color) {
    return std::min({color.red, color.green, color.blue});
}

/// How far from grey, out of 255.
[[nodiscard]] constexpr int chroma(Color color) {
    return brightest(color) - darkest(color);
}

/// `ink`, thinned by `coverage` (255: not at all), painted over `paper`.
[[nodiscard]] Color paint_over(Color paper, Color ink, std::uint8_t coverage = 255);

/// From `a` at 0 to `b` at 1.
[[nodiscard]] Color mix(Color a, Color b, double share);

/// The light, from 0 to 1, that an sRGB level stands for. glTF's colours are of this kind.
[[nodiscard]] double linear_light(std::uint8_t level);

/// The sRGB level nearest to `light`.
[[nodiscard]] std::uint8_t srgb_level(double light);

/// A common CSS name, `transparent`, `#rgb`, `#rrggbb` or `#rrggbbaa` (the `#` is optional), or `R,G,B`. Throws Error.
[[nodiscard]] Color parse_color(std::string_view text);

/// `#rrggbb`, without the alpha.
[[nodiscard]] std::string hex_code(Color color);

/// The colour's name if it has one, else its hex code.
[[nodiscard]] std::string color_name(Color color);

} // namespace diorama
