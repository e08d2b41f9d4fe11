#pragma once

#include "vision/regions.hpp"

/// The usual width of a corridor, in pixels. Every other length in the analysis is a multiple of it.
namespace diorama::maze {

/// Between any ink: quick, but swayed by whatever else is in the picture.
[[nodiscard]] double corridor_width(const Bitmap& ink);

/// Beside one wall.
[[nodiscard]] double corridor_width(const Bitmap& ink, const Region& wall);

/// Along a path, which is not empty.
[[nodiscard]] double corridor_width(const Bitmap& ink, const std::vector<Pixel>& path);

} // namespace diorama::maze
