#pragma once

#include "wire/style.hpp"

namespace diorama::wire {

struct Paper {
    Vec2 size_mm{0};
    double margin_mm = 0;
};

/// The picture that fills the paper inside its margins, at 96 pixels to the inch. Throws Error if there is no room.
[[nodiscard]] Size picture_size_on(const Paper& paper);

/// How many pixels of a picture of this size make a millimetre, when it is as large as the margins allow.
[[nodiscard]] double pixels_per_mm(const Paper& paper, Size size);

/// Linework as an SVG file that a pen can follow: polylines in an order of little travel, and a group for each layer
/// and kind of mark. On paper, the picture is centred.
[[nodiscard]] std::string svg_page(std::span<const Linework> layers, const Style& style, Size size,
                                   const std::optional<Paper>& paper);

} // namespace diorama::wire
