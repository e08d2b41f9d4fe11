#pragma once

#include "base/image.hpp"
#include "extract/dots.hpp"
#include "extract/ink.hpp"
#include "vision/bitmap.hpp"

namespace diorama::extract {

/// The pixels that the road covers: a stroke of ink, or the paper between two outlines.
struct Surface {
    Bitmap mask;
    Image grey; ///< Dark ink on evenly lit paper, for placing edges between pixels.
    bool outlined = false;
};

/// Leaves out specks, frames and what is of another width than the main line. The mask is empty for a blank picture.
/// `dots` count as road, whatever their lightness.
[[nodiscard]] Surface find_surface(Ink drawn, const std::vector<Dot>& dots);

} // namespace diorama::extract
