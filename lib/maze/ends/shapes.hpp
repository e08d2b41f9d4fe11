#pragma once

#include "geometry/vector.hpp"
#include "vision/regions.hpp"

namespace diorama::maze {

/// Whether a piece is a disc or a closed ring.
[[nodiscard]] bool is_dot(const Region& piece);

/// Whether one side of its box is clearly longer than the other.
[[nodiscard]] bool is_oblong(const Region& piece);

/// The directions in which a piece, solid or outlined, straight or bent, is an arrow: none as a rule, and three for a
/// triangle. If it `may_be_wall`, a head without a shaft must be sharp and smooth.
[[nodiscard]] std::vector<Vec2> arrow_headings(const Region& piece, bool may_be_wall = false);

/// Where a few pieces of one size all point, as >>> does; none as a rule.
[[nodiscard]] std::vector<Vec2> chevron_headings(std::vector<const Region*> pieces);

} // namespace diorama::maze
