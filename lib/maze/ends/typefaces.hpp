#pragma once

#include "vision/opencv.hpp"

#include <array>
#include <string_view>

/// The strokes of our font, written so that they look like the common families of typefaces.
namespace diorama::maze {

struct Typeface {
    int stem_px = 0;  ///< The width of an upright stroke.
    int bar_px = 0;   ///< The height of a level one.
    int serif_px = 0; ///< How far a serif reaches to either side of its stem.
};

inline constexpr std::array typefaces{Typeface{4, 4}, Typeface{7, 3}, Typeface{3, 2, 1}, Typeface{2, 2, 8}};

/// White on black and cropped, with capitals 28 pixels tall.
[[nodiscard]] cv::Mat written(std::string_view text, Typeface face);

} // namespace diorama::maze
