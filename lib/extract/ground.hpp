#pragma once

#include "base/image.hpp"

#include <optional>

namespace diorama::extract {

/// What a drawing was made on, as a grid of its pixels shows it.
struct Ground {
    Color paper;
    /// Where the paper lies on something darker, as in a photo of it on a table: the lightness that parts the two.
    std::optional<int> table_level;
    bool has_grey_road = false; ///< On grass or water.
    bool has_pale_ink = false;  ///< Lines of a colour that is vivid yet nearly as light as paper, such as yellow.
    bool is_occupancy_map = false;
};

/// In an occupancy map as ROS saves it, what the robot has not seen is a grey of 205, and free space is lighter than
/// this.
inline constexpr int lightest_unknown = 230;

[[nodiscard]] Ground find_ground(const Image& image);

} // namespace diorama::extract
