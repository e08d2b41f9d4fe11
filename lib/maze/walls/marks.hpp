#pragma once

#include "maze/walls/inks.hpp"
#include "vision/color_marks.hpp"

namespace diorama::maze {

/// Those of the picture's patches of colour that are small, and of a hue that the walls and the paper do not have.
/// A mark may also be a part of a larger patch.
[[nodiscard]] std::vector<ColorMark> rare_marks(const std::vector<ColorMark>& patches, const Image& image);

/// Whether it is only one of the blots that JPEG leaves along coloured walls.
[[nodiscard]] bool is_on_wall(const ColorMark& mark, const Inks& inks, const Image& image);

/// Whether its colour goes on beyond it, as where a route is drawn in a ramp of colours. Unless the picture `is_sharp`,
/// it must go on further than a blur would take it.
[[nodiscard]] bool runs_on(const ColorMark& mark, const Inks& inks, const Image& image, bool is_sharp);

/// The pixels of the marks with their blurred fringes, but not the walls beside them, into which JPEG bleeds colour.
[[nodiscard]] Bitmap pixels_of(const std::vector<ColorMark>& marks, const Image& image, WallTone tone);

} // namespace diorama::maze
