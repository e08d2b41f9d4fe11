#pragma once

#include "vision/regions.hpp"

namespace diorama::extract {

/// The stretches of paper that are road between two outlines; none if the drawing is a plain stroke.
/// `strokes` are the regions of `ink`, at least one. Outlines may be open at their ends, or have small breaks.
[[nodiscard]] std::vector<Region> find_bands(Bitmap ink, std::vector<Region> strokes);

} // namespace diorama::extract
