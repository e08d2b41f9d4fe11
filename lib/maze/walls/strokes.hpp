#pragma once

#include "vision/bitmap.hpp"

/// Ways to mend the ink of a picture. Each leaves it as it is where it does not apply.
namespace diorama::maze {

/// Without lines that are far thinner than the walls, such as grid lines and the strokes of a pencil.
[[nodiscard]] Bitmap without_thin_lines(Bitmap ink);

/// Without gaps that are far thinner than the walls, such as those between the tiles of a wall.
[[nodiscard]] Bitmap without_thin_gaps(Bitmap ink);

/// Without the numbers or pellets in the cells, if there are many.
[[nodiscard]] Bitmap without_print(Bitmap ink);

/// If all walls are short dashes, as in a screenshot of a text, with the gaps between them filled.
[[nodiscard]] Bitmap with_dashes_joined(Bitmap ink);

} // namespace diorama::maze
