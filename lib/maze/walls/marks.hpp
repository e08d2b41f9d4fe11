#pragma once

#include "maze/walls/page.hpp"
#include "vision/color_marks.hpp"

namespace diorama::maze {

/// Those of the picture's patches of colour that are small, and of a hue that the walls and the paper do not have.
[[nodiscard]] std::vector<ColorMark> rare_marks(const std::vector<ColorMark>& patches, Pixel picture_size);

/// The pixels of the marks with their blurred fringes, but not the walls beside them, into which JPEG bleeds colour.
[[nodiscard]] Bitmap pixels_of(const std::vector<ColorMark>& marks, const Image& image, WallTone tone);

} // namespace diorama::maze
