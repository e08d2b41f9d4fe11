#include "maze/walls/strokes.hpp"

#include "maze/walls/corridor.hpp"
#include "maze/walls/structure.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// Half the width of what is thin beside the walls; 0 if they are thinner than `least_wall_px` themselves.
int thin_radius(const Bitmap& ink, double least_wall_px) {
    const double wall_px = stroke_widths(ink).wide;
    return wall_px < least_wall_px ? 0 : std::max(static_cast<int>(wall_px / 5), 1);
}

} // namespace

Bitmap without_thin_lines(Bitmap ink) {
    const int radius = thin_radius(ink, 5);
    // The first step fills the holes in a hatched wall.
    ink &= opened(closed(ink, radius / 2), radius);
    return ink;
}

Bitmap without_thin_gaps(Bitmap ink) {
    const int radius = (thin_radius(ink, 4) + 1) / 2;
    return closed(std::move(ink), radius);
}

Bitmap without_print(Bitmap ink) {
    constexpr std::size_t many_letters = 30;
    std::vector<Region> pieces = find_regions(ink, Connectivity::eight);
    if (pieces.size() < many_letters) return ink;
    const Region main = *std::ranges::max_element(pieces, {}, &Region::perimeter);
    Bitmap walls(ink.width(), ink.height());
    paint(walls, main);
    const double corridor = widths_between(walls).usual;
    std::erase_if(pieces, [&](const Region& piece) {
        return extent(piece) > 0.65 * corridor || extent(piece) < corridor / 6 ||
               !box_of(main).surrounds(box_of(piece));
    });
    if (pieces.size() < many_letters) return ink;
    for (const Region& letter : pieces) paint(ink, letter, false);
    return ink;
}

Bitmap with_dashes_joined(Bitmap ink) {
    constexpr int narrowest_corridor_px = 10;
    const int corridor = static_cast<int>(widths_between(ink).wide);
    const int width = box_of(ink).size().x;
    if (corridor < narrowest_corridor_px) return ink;
    Bitmap dashes = ink;
    for (const Region& piece : find_regions(ink, Connectivity::eight)) {
        if (2 * extent(piece) <= width) continue;
        if (!is_plain(piece)) return ink;
        paint(dashes, piece, false); // the frame of a window
    }
    Bitmap joined = closed(dashes, corridor / 5);
    const PixelBox box = box_of(dashes);
    ink = Bitmap(ink.width(), ink.height());
    ink.fill(box.low, box.high, true);
    ink &= joined;
    return ink;
}

} // namespace diorama::maze
