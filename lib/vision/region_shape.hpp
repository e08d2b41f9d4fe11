#pragma once

#include "geometry/vector.hpp"
#include "vision/regions.hpp"

/// Measures of a region, and its dealings with bitmaps.
namespace diorama {

[[nodiscard]] inline PixelBox box_of(const Region& region) {
    return {region.low, region.high};
}

/// Whether it reaches the first or the last row or column of `picture`.
[[nodiscard]] inline bool touches_edge(const Region& region, const Bitmap& picture) {
    return !PixelBox{{0, 0}, Pixel(picture.width(), picture.height()) - 1}.surrounds(box_of(region));
}

/// The longer side of the region's box.
[[nodiscard]] int extent(const Region& region);

/// The mean thickness, for a region made of lines.
[[nodiscard]] double stroke_width(const Region& region);

/// The region's own pixel that is nearest to its centre of mass.
[[nodiscard]] Pixel middle_pixel(const Region& region);

[[nodiscard]] Vec2 centre_of_mass(const Region& region);

/// Every `step`th of its pixels.
[[nodiscard]] std::vector<Pixel> sample_pixels(const Region& region, std::size_t step);

[[nodiscard]] bool holds(const Region& region, Pixel at);

/// Whether any pixel of the region is set in `bitmap`.
[[nodiscard]] bool overlaps(const Region& region, const Bitmap& bitmap);

void paint(Bitmap& bitmap, const Region& region, bool value = true);

/// The pieces of `ink`, with those no more than twice `radius` apart taken as one. The gaps count for the perimeter.
[[nodiscard]] std::vector<Region> pieces_across_gaps(const Bitmap& ink, int radius);

} // namespace diorama
