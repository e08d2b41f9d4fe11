#pragma once

#include "base/image.hpp"
#include "geometry/vector.hpp"

#include <span>

namespace diorama {

/// Fills a polygon on a coverage plane (see coverage.hpp), anti-aliased, by the non-zero winding rule as SVG does.
void cover_polygon(Image& plane, std::span<const Vec2> corners);

} // namespace diorama
