#pragma once

#include "base/image.hpp"
#include "vision/bitmap.hpp"

#include <memory>

namespace diorama::extract {

/// The pixels that are taken for road.
struct Surface {
    Bitmap mask;
    std::shared_ptr<const Image> shade; ///< The greys that the mask was cut from, for placing edges between pixels.
    bool outlined = false; ///< The road is the space between edges or walls: the light part of `shade`, not the dark.
    int grown = 0;         ///< By how many pixels the mask reaches beyond each edge of the road.
};

} // namespace diorama::extract
