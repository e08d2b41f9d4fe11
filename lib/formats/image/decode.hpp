#pragma once

#include "base/image.hpp"
#include "base/io/input.hpp"

#include <optional>
#include <string_view>

namespace diorama {

/// Whether a file begins as an image of a format that `decode_image` knows.
[[nodiscard]] bool looks_like_image(std::string_view bytes);

/// A PNG, JPEG, GIF, BMP, WebP, TIFF or PNM file as a viewer shows it: turned upright, with transparency on white.
/// The layout is grey, rgb or a palette, as near to the file's as can be; never rgba. A palette is opaque, and has an
/// entry for every index that its layout can hold. `page` counts from 1, and a TIFF of several pages needs it.
/// Throws Error for a damaged file, and before decoding one of more than `limits::image_pixels`.
[[nodiscard]] Image decode_image(const Document& file, std::optional<int> page = {});

} // namespace diorama
