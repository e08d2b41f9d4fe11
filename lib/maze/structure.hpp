#pragma once

#include "vision/regions.hpp"

namespace diorama::maze {

/// The pieces of ink that make the maze, as against titles, arrows, clip art and the table.
struct Structure {
    std::vector<const Region*> walls; ///< The main piece first.
    /// A closed line round them all. It may be the outer wall, or only the border of the page.
    const Region* surround = nullptr;
    double corridor_px = 1;
    double wall_px = 1;

    /// Arrows and words are no longer than a few cells.
    [[nodiscard]] double longest_sign_px() const { return 5 * (corridor_px + wall_px); }
};

/// `pieces` are the 8-connected regions of `ink`, at least one; the result points into them.
/// `widest_gap`, in corridors, is how far a wall may lie from those that it faces.
[[nodiscard]] Structure find_structure(const Bitmap& ink, const std::vector<Region>& pieces, double widest_gap);

/// The length of the edge of a piece's branches: about nothing for a line, a loop or a solid shape.
[[nodiscard]] double branch_length(const Region& piece);

} // namespace diorama::maze
