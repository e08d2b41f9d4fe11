#pragma once

#include "base/image.hpp"
#include "base/limits.hpp"
#include "wire/style.hpp"

namespace diorama::wire {

/// The inks share one palette, and each needs enough shades for smooth lines.
inline constexpr Limit ink_limit{"different colours in a picture of pixels", 15};

/// The size and the palette of a picture of lines alone, without pixels. Throws Error past the limit.
[[nodiscard]] Image line_layout(const Style& style, Size size);

/// Draws into such a layout. Where inks meet, a pixel shows the one that covers it most, or the later.
[[nodiscard]] Image draw_lines(std::span<const Linework> layers, const Style& style, Image layout);

/// Draws over a picture that is grey, RGB or RGBA.
void draw_lines_over(Image& picture, std::span<const Linework> layers, const Style& style);

} // namespace diorama::wire
