#pragma once

#include "base/image.hpp"
#include "vision/bitmap.hpp"

namespace diorama::extract {

struct Ink {
    Image grey;  ///< Dark ink on evenly lit paper.
    Bitmap mask; ///< All clear for a blank picture.
};

/// Tells what was drawn from the paper, whichever is the lighter, and by colour where they are about as light.
[[nodiscard]] Ink find_ink(const Image& image);

/// Without what is less than half as dark as the darkest strokes: ruled lines, or the grain of a pale table.
[[nodiscard]] Ink boldest(Ink ink);

} // namespace diorama::extract
