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

} // namespace diorama::extract
