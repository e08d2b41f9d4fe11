#pragma once

#include "base/image.hpp"
#include "maze/page.hpp"
#include "vision/regions.hpp"

namespace diorama::maze {

/// Which end something is, where its colour says so.
enum class Role { start, either, goal };

struct ColorMark {
    Region shape;
    Role role = Role::either; ///< Green and blue are the start, red the goal.
};

/// The small patches of a strong colour that is not common within `scene`, as those of the walls and the paper are.
[[nodiscard]] std::vector<ColorMark> find_color_marks(const Image& image, WallTone tone, const PixelBox& scene);

} // namespace diorama::maze
