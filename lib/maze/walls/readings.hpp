#pragma once

#include "maze/walls/inks.hpp"
#include "vision/color_marks.hpp"

#include <functional>

namespace diorama::maze {

/// One proposal of which pixels are wall.
struct Reading {
    const Image& image;
    const Page& page; ///< By lightness, whatever this reading makes of colours.
    const std::vector<ColorMark>& marks;
    const Bitmap& solid_marks;
    const Bitmap&
        other_colored; ///< The colours that are neither wall, paper nor mark. It has no pixels if there are none.
    WallTone tone = WallTone::dark;
    Bitmap ink; ///< Without the marks.
    std::string name;
    double doubt = 0; ///< How much less likely it is than the plainest reading, in points of score.
    InkLevel level = usual_ink;
    OtherColors other_colors = OtherColors::by_lightness;
    bool is_tone_given = false;

    [[nodiscard]] bool has_colors() const { return other_colored.width() > 0; }
};

/// What the user has settled.
struct WallOptions {
    std::optional<int> threshold;      ///< The lightness at or below which a pixel is dark.
    std::optional<WallTone> tone;      ///< With a threshold, the default is dark; else both are tried.
    std::optional<WallTone> only_tone; ///< The other is not worth trying, though nobody has said so.
};

/// Calls `visit` with each different reading of the picture, the likeliest first, until it returns false.
void for_each_reading(const Image& image, const WallOptions& options, const std::function<bool(Reading)>& visit);

} // namespace diorama::maze
