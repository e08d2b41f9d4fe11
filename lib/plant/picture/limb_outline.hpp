#pragma once

#include "geometry/vector.hpp"

#include <span>
#include <vector>

namespace diorama::plant {

/// A joint of thick wood as a picture shows it, in pixels.
struct LimbJoint {
    Vec2 centre{0};
    double radius = 0;
    bool is_foot = false; ///< The trunk meets the ground level, however it leans.
};

/// Polygons that together cover a limb of at least two joints: one for each stretch between sharp turns, with round
/// ends. The limb's own end is flat if it `ends_in_cut`.
[[nodiscard]] std::vector<std::vector<Vec2>> limb_outlines(std::span<const LimbJoint> limb, bool ends_in_cut);

} // namespace diorama::plant
