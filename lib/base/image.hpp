#pragma once

#include "base/color.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace diorama {

/// How pixels lie in a row: as they do in a PNG file.
enum class Layout {
    grey,     ///< A byte a pixel.
    rgb,      ///< Three bytes.
    rgba,     ///< Four bytes, not premultiplied.
    palette8, ///< A byte a pixel: an index into the palette.
    palette4, ///< Indices packed into bytes, the leftmost pixel in the highest bits; a row starts on a new byte.
    palette2,
    palette1,
};

[[nodiscard]] int bits_per_pixel(Layout layout);

/// For indices of 1, 2, 4 or 8 bits.
[[nodiscard]] Layout palette_layout(int bits);

/// Pixels in rows from the top, with no gaps between the rows.
struct Image {
    int width = 0;
    int height = 0;
    Layout layout = Layout::rgb;
    std::vector<std::uint8_t> bytes;
    std::vector<Color> palette;

    /// An image whose bytes are all `fill`.
    [[nodiscard]] static Image filled(int width, int height, Layout layout, std::uint8_t fill = 0);

    [[nodiscard]] bool has_palette() const { return layout >= Layout::palette8; }
    [[nodiscard]] std::size_t row_bytes() const {
        return (static_cast<std::size_t>(width) * static_cast<std::size_t>(bits_per_pixel(layout)) + 7) / 8;
    }
    [[nodiscard]] std::uint8_t* row(int y) { return bytes.data() + static_cast<std::size_t>(y) * row_bytes(); }
    [[nodiscard]] const std::uint8_t* row(int y) const {
        return bytes.data() + static_cast<std::size_t>(y) * row_bytes();
    }

    /// Writes the `width` colours of row `y` to `out`, whatever the layout.
    void read_row(int y, Color* out) const;

    /// One pixel. Loops are better served by `row` or `read_row`.
    [[nodiscard]] Color at(int x, int y) const;
};

/// The same picture in `Layout::rgb`, any alpha dropped.
[[nodiscard]] Image to_rgb(Image image);

/// The same picture in `Layout::rgba`.
[[nodiscard]] Image to_rgba(Image image);

/// Whether any pixel, or any entry of the palette, is not opaque.
[[nodiscard]] bool has_transparency(const Image& image);

/// The picture laid on opaque `paper`: rgba becomes rgb, and a palette stays a palette.
[[nodiscard]] Image on_paper(Image image, Color paper = colors::white);

/// A hash of the size and the colours, whatever the layout: what reports give for comparing pictures.
[[nodiscard]] std::string pixel_hash(const Image& image);

} // namespace diorama
