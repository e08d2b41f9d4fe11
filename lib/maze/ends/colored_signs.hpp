#pragma once

#include "maze/ends/signs.hpp"

namespace diorama::maze {

/// The patches of one coloured word or picture make one sign. A route that is drawn in colour makes none.
[[nodiscard]] Signs colored_signs(const std::vector<ColorMark>& marks, Scale scale, const Bitmap& page);

/// The start_hint of a colour.
[[nodiscard]] double hint_of(Hue hue);

} // namespace diorama::maze
