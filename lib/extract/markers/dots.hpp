#pragma once

#include "vision/color_marks.hpp"

namespace diorama::extract {

/// A compact spot of colour: one pixel, or a dab of a brush.
struct Dot {
    Hue hue = Hue::green;
    Vec2 centre{};
};

struct Dots {
    std::vector<Dot> all; ///< Blue, green, red and magenta.
    /// They are most of the colour in the picture, or green dabs of one brush: someone has put them there.
    bool deliberate = false;
    /// They are too many, or too pure in colour, to be the legend or the sector marks of a map.
    bool unmistakable = false;
    bool pure = false;  ///< The waypoints are in pure green, which maps hardly use.
    bool faint = false; ///< As one pixel is after JPEG, but also the colour fringes of a photo.

    [[nodiscard]] std::vector<Vec2> centres_of(Hue hue) const;
};

/// Lines, letters and areas of colour are not dots. Green or magenta dots that touch are told apart where the rest are
/// all of one size.
[[nodiscard]] Dots find_dots(const Image& image);

} // namespace diorama::extract
