#pragma once

#include "base/image.hpp"
#include "plant/species/look.hpp"

namespace diorama::plant {

/// One leaf, or one spray of needles, in `Layout::rgba`. It fills the square, with its stalk at the bottom.
[[nodiscard]] Image leaf_texture(const Look& look);

} // namespace diorama::plant
