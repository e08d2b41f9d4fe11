#pragma once

#include "geometry/box.hpp"
#include "maze/ends/end.hpp"
#include "maze/walls/structure.hpp"
#include "vision/color_marks.hpp"

namespace diorama::maze {

/// Something that is drawn in or beside the maze, and is no wall.
struct Sign {
    Box2 box;
    /// A mark, word, arrow or dot. Anything else is a picture, which inside the maze is a wall after all.
    EndKind kind = EndKind::picture;
    double start_hint = 0;      ///< As in `End`.
    std::vector<Vec2> headings; ///< Where it may point.

    [[nodiscard]] double radius_px() const { return (std::max(box.size().x, box.size().y) + 1) / 2; }
    [[nodiscard]] double gap_to(Pixel at) const { return std::sqrt(box.distance_squared(at)); }
    [[nodiscard]] bool is_long() const { return 2 * radius_px() > 1.5 * (std::min(box.size().x, box.size().y) + 1); }
    [[nodiscard]] bool is_long_word() const { return kind == EndKind::word && box.size().x > 1.5 * box.size().y; }
    [[nodiscard]] bool is_unread() const { return kind == EndKind::word && start_hint == 0; }
};
using Signs = std::vector<Sign>;

/// Whether words name both a start and a goal.
[[nodiscard]] bool has_both_words(const Signs& signs);

/// Those that stand free in the ink of a close-up. Scraps of wall may be among them.
[[nodiscard]] Signs free_signs(const Bitmap& ink, Scale scale);

/// Finds the signs among the marks and the `pieces` of the ink. Those that are recognised, and specks of dust, are
/// removed from `ink` and from `pieces`, which keeps its largest.
[[nodiscard]] Signs take_signs(Bitmap& ink, std::vector<Region>& pieces, const std::vector<ColorMark>& marks,
                               Scale scale);

} // namespace diorama::maze
