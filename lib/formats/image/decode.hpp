#pragma once

#include "base/io/input.hpp"
#include "formats/image/picture.hpp"

#include <optional>
#include <string_view>

namespace diorama {

/// Whether a file begins as an image of a format that `read_picture` knows.
[[nodiscard]] bool looks_like_image(std::string_view bytes);

/// A PNG, JPEG, GIF, BMP, WebP, TIFF, PNM or SVG file as a viewer shows it: turned upright, and with its transparency
/// (see `on_paper`). The layout is as near to the file's as can be. A palette has an entry for every index that its
/// layout can hold. `page` counts from 1, and a TIFF of several pages needs it.
/// Throws Error for a damaged file, and before decoding one of more than `limits::image_pixels`.
[[nodiscard]] Picture read_picture(const Document& file, std::optional<int> page = {});

/// Only its pixels, as for a texture.
[[nodiscard]] inline Image decode_image(const Document& file, std::optional<int> page = {}) {
    return read_picture(file, page).image;
}

} // namespace diorama
