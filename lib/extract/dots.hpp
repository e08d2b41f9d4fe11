#pragma once

#include "base/image.hpp"
#include "geometry/vector.hpp"

#include <vector>

namespace diorama::extract {

enum class Hue { blue, green, red, magenta };

/// A compact spot of colour: one pixel, or a dab of a brush.
struct Dot {
    Hue hue = Hue::green;
    Vec2 centre{};
    double radius = 0;
    bool faint = false; ///< As one pixel is after JPEG, but also the colour fringes of a photo.
};

/// The dots of the four hues, each hue's in raster order. Lines, letters and areas of these colours are not dots.
/// Green or magenta dots that touch are told apart where the rest are all of one size.
[[nodiscard]] std::vector<Dot> find_dots(const Image& image);

} // namespace diorama::extract
