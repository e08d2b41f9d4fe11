#pragma once

#include "base/image.hpp"

#include <optional>

namespace diorama::maze {

/// If the picture shows a grid of tiles, as games and plots do, a copy in which each tile runs on to its neighbours:
/// without grid lines, gaps or blur between them. What is drawn on the tiles stays.
/// None if only some tiles of a colour have a line between them, as those lines are walls. At the sides of the grid,
/// where they may be the bars of a window, such rows are left as they are.
[[nodiscard]] std::optional<Image> without_seams(const Image& image);

} // namespace diorama::maze
