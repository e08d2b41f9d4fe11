#pragma once

#include "extract/input/surface.hpp"
#include "vision/regions.hpp"

namespace diorama::extract {

/// A surface in pieces, of which any long one may be the course.
struct Layer {
    Surface surface;
    std::vector<Region> pieces; ///< The longest first.
    std::size_t likely = 0;     ///< How many of the first pieces are long enough to try.

    [[nodiscard]] Pixel seed_of(std::size_t piece) const {
        return {pieces[piece].runs[0].begin, pieces[piece].runs[0].y};
    }
};

/// Leaves out the background, and blots that are not slender like a road.
[[nodiscard]] Layer layer_of(Surface surface);

/// One piece and those like it, which could continue it beyond a gap, with pinholes filled. If it has narrow holes,
/// which may be either walls or paint on the road, a second surface has those filled too.
[[nodiscard]] std::vector<Surface> surfaces_of(const Layer& layer, std::size_t piece, bool may_have_paint = true);

/// The length and the width in pixels that a region has if it is a line.
[[nodiscard]] double line_length(const Region& region);
[[nodiscard]] double line_width(const Region& region);

} // namespace diorama::extract
