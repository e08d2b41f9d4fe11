#pragma once

#include "base/image.hpp"

#include <string_view>

namespace diorama {

[[nodiscard]] bool is_png(std::string_view bytes);

struct PngFile {
    Image image;
    std::string_view exif; ///< Points into the file; empty if it has none.
};

/// Any PNG (the first frame of an animated one) at 8 bits a channel.
/// Indexed files, and grey ones of under 8 bits, stay packed, with an entry in the palette for every possible index.
/// Throws Error for a damaged file, and before decoding one of more than `limits::image_pixels`.
[[nodiscard]] PngFile read_png(std::string_view bytes);

} // namespace diorama
