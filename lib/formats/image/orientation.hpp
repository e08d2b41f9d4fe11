#pragma once

#include "base/image.hpp"

#include <string_view>

namespace diorama {

/// From 1 (upright, also where the data says nothing) to 8. `exif` is EXIF data, with or without the label that JPEG
/// puts before it, or a whole TIFF file.
[[nodiscard]] int exif_orientation(std::string_view exif);

/// The picture as a viewer shows one stored in that orientation.
[[nodiscard]] Image upright(Image image, int orientation);

} // namespace diorama
