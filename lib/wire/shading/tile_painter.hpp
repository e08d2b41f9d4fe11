#pragma once

#include "wire/shading/lighting.hpp"
#include "wire/shading/tile.hpp"

namespace diorama::wire {

/// Draws the facets of a screen into the samples of a tile, lit and in their materials. Coverage and depth are found
/// for each sample, and the colour once for each pixel. They are not blended, and may come in any order.
void paint_facets(Tile& tile, const Screen& screen, const Lighting& lighting, std::span<const std::uint32_t> facets);

/// The same for blended facets, after all others. It is quickest if near ones come first.
void paint_blended_facets(Tile& tile, const Screen& screen, const Lighting& lighting,
                          std::span<const std::uint32_t> facets);

/// A disc that faces the eye.
void paint_dot(Tile& tile, const Vec3& centre, double diameter_px, Color color);

} // namespace diorama::wire
