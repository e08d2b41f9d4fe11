#pragma once

#include "vision/regions.hpp"

/// Which pieces of ink make the maze, as against titles, arrows, clip art and the table.
namespace diorama::maze {

/// The sizes that the largest piece of wall shows.
struct Scale {
    double corridor_px = 1;
    double wall_px = 1;

    [[nodiscard]] double pitch_px() const { return corridor_px + wall_px; }
    /// A shorter piece takes no part in the outline.
    [[nodiscard]] double shortest_wall_px() const { return 1.8 * corridor_px; }
    /// Arrows and letters are no longer than a few cells.
    [[nodiscard]] double longest_sign_px() const { return 5 * pitch_px(); }
};

/// The piece that lines the most floor near the middle. `pieces` are the regions of `ink`, at least one.
[[nodiscard]] const Region& main_piece(const Bitmap& ink, const std::vector<Region>& pieces);

struct Structure {
    std::vector<const Region*> walls; ///< The main piece first.
    /// The first of those. The rest are mere lines beside the maze, such as a caption. Empty if there are no such
    /// lines.
    std::vector<const Region*> inner_walls;
    /// A closed line round them all. It may be the outer wall, or only the border of the page.
    const Region* frame = nullptr;
};

/// `main`, and the long ones among or along it. The result points into `pieces`.
[[nodiscard]] Structure gather_walls(const Region& main, const Bitmap& ink, const std::vector<Region>& pieces,
                                     Scale scale);

/// The pieces that branch as the walls of this maze do, but hardly border on its `floor`.
[[nodiscard]] std::vector<const Region*> walls_apart_from(const Bitmap& floor, const Bitmap& ink,
                                                          const std::vector<Region>& pieces, Scale scale);

/// There is at least one.
[[nodiscard]] PixelBox box_round(const std::vector<const Region*>& pieces);

/// From the first to the last of the rows, and of the columns, that are nearly as full of the pieces as any.
[[nodiscard]] PixelBox box_of_long_lines(const std::vector<const Region*>& pieces);

/// Whether a piece is a line, a loop or a solid shape, with next to no branches.
[[nodiscard]] bool is_plain(const Region& piece);

} // namespace diorama::maze
