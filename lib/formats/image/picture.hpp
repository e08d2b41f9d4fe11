#pragma once

#include "base/image.hpp"
#include "geometry/vector.hpp"

namespace diorama {

/// The pixels of an image file, and where they lie in the file's own coordinates: its pixels, or an SVG's user units.
struct Picture {
    Image image;
    double pixels_per_unit = 1;
    Vec2 first_pixel{0}; ///< The centre of the top left pixel, in the file's coordinates.
    Vec2 size{0};        ///< In the file's coordinates.
    std::vector<std::string> warnings;

    /// Among pixels, a whole number names a pixel's centre.
    [[nodiscard]] Vec2 to_file(Vec2 pixel) const { return first_pixel + pixel / pixels_per_unit; }
    [[nodiscard]] Vec2 to_pixel(Vec2 point) const { return (point - first_pixel) * pixels_per_unit; }
};

} // namespace diorama
