#pragma once

#include "vision/regions.hpp"

/// The width of corridors, in pixels. Every other length in the analysis is a multiple of it.
namespace diorama::maze {

struct Widths {
    double usual = 1;
    double narrow = 1;     ///< Few corridors are narrower.
    double wide = 1;       ///< Most are narrower.
    double regularity = 1; ///< The share that is about as wide as usual.
};

/// Between any ink: quick, but swayed by whatever else is in the picture.
[[nodiscard]] Widths widths_between(const Bitmap& ink);

/// Beside one piece of the ink.
[[nodiscard]] Widths widths_beside(const Bitmap& ink, const Region& wall);

/// In one part of the floor.
[[nodiscard]] Widths widths_within(const Bitmap& floor, const Region& part);

/// Of the ink itself.
[[nodiscard]] Widths stroke_widths(const Bitmap& ink);

} // namespace diorama::maze
