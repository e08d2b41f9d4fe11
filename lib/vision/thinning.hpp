#pragma once

#include "vision/bitmap.hpp"

namespace diorama {

/// Wears the set areas down to lines one pixel wide along their middles (Guo and Hall, 1989).
/// What hung together by sides or corners still does, and every hole stays a hole.
/// Time follows the area of the strokes, not that of the picture.
[[nodiscard]] Bitmap thin(Bitmap bitmap);

} // namespace diorama
