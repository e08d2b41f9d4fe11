#pragma once

#include "vision/region_shape.hpp"

/// What the shape of a region says about it. Lengths are in pixels.
namespace diorama::extract {

/// The length and the width that it has if it is a line.
[[nodiscard]] double line_length(const Region& region);
[[nodiscard]] double line_width(const Region& region);

/// The one with the longest rim, of at least one.
[[nodiscard]] const Region& longest_of(const std::vector<Region>& regions);

/// Whether it has a longer rim than a solid shape of its size would.
[[nodiscard]] bool is_hollow(const Region& region);

/// Whether it is an upright rectangle of thin lines, such as the frame of a picture.
[[nodiscard]] bool is_rectangle(const Region& region);

/// How many of its pixels lie on the edge of a picture of this size.
[[nodiscard]] int edge_contact(const Region& region, Pixel size);

/// How many times wider it is at its wide places than at its narrow ones, a tenth of its area at either extreme aside.
/// `bitmap` is the one that it was found in.
[[nodiscard]] double unevenness(const Region& region, const Bitmap& bitmap);

} // namespace diorama::extract
