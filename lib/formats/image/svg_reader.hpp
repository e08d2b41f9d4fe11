#pragma once

#include "base/io/input.hpp"
#include "formats/image/picture.hpp"

#include <optional>

namespace diorama {

/// Whether a file begins as XML does, or is compressed as SVGZ is.
[[nodiscard]] bool looks_like_svg(std::string_view bytes);

/// Draws an SVG or SVGZ file in rgba, reading no other file. Without `pixels_per_unit`, it is drawn at the size that
/// viewers show, but enlarged by a whole factor to 1,000 pixels or more, and reduced to 6,000 or fewer. Throws Error.
[[nodiscard]] Picture draw_svg(const Document& file, std::optional<double> pixels_per_unit = {});

} // namespace diorama
