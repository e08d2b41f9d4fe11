#pragma once

#include "base/image.hpp"
#include "base/limits.hpp"
#include "wire/style.hpp"

namespace diorama::wire {

/// The inks share one palette, and each needs enough shades for smooth lines.
inline constexpr Limit ink_limit{"different colours in a picture of pixels", 15};

/// The size and the palette of every frame in this style, without pixels. Throws Error past the limit.
[[nodiscard]] Image frame_layout(const Style& style, Size size);

/// Draws linework in `Layout::palette8`. Where inks meet, a pixel shows the one that covers it most, or the later.
[[nodiscard]] Image rasterise(std::span<const Linework> parts, const Style& style, Size size);

} // namespace diorama::wire
