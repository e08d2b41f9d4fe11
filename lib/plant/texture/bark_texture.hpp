#pragma once

#include "base/image.hpp"
#include "plant/species/look.hpp"

namespace diorama::plant {

/// A square of bark, about half a metre wide, that tiles. The grain runs upward.
[[nodiscard]] Image bark_texture(const Look& look);

/// What that texture looks like from afar.
[[nodiscard]] Color mean_bark_color(const Look& look);

} // namespace diorama::plant
