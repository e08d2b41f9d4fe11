#pragma once

#include "base/image.hpp"
#include "geometry/vector.hpp"

#include <cstdint>
#include <span>

/// The one line rasteriser. It draws on a coverage plane: an Image of one byte a pixel, 0 for bare paper and 255 for
/// full ink. Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), so its centre lies at +0.5.
namespace diorama {

struct Stroke {
    glm::vec2 from;
    glm::vec2 to;
};

struct Pen {
    double width_px = 1;         ///< Below 1, a line is one pixel wide and fainter.
    std::uint8_t strength = 255; ///< The coverage inside the line.
};

/// Draws an anti-aliased line with round ends; where `from` is `to`, a disc. Any finite part may lie outside the plane.
/// A pixel keeps the greatest coverage that it was given: joints are seamless, and the order of lines does not matter.
void cover_line(Image& plane, const Vec2& from, const Vec2& to, const Pen& pen);

/// The same for many lines, and quicker.
void cover_lines(Image& plane, std::span<const Stroke> lines, const Pen& pen);

} // namespace diorama
