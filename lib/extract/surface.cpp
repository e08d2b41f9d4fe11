#include "extract/surface.hpp"

#include "extract/bands.hpp"
#include "extract/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::extract {
namespace {

using Regions = std::vector<Region>;

/// Erases a frame round the drawing, but not a rectangular course or the outer outline of one.
void erase_frame(Bitmap& ink, Regions& strokes) {
    constexpr int most_times_larger = 4;
    const auto frame = std::ranges::max_element(strokes, {}, [](const Region& stroke) { return extent(stroke); });
    if (!is_rectangle(*frame)) return;
    const bool holds_a_course = std::ranges::any_of(strokes, [&](const Region& stroke) {
        return box_of(*frame).surrounds(box_of(stroke)) && most_times_larger * extent(stroke) > extent(*frame) &&
               !is_rectangle(stroke);
    });
    if (!holds_a_course) return;
    paint(ink, *frame, false);
    strokes.erase(frame);
}

/// Holes that are paint on the road, such as a dashed centre line: much narrower than it, and along a good part of it.
/// The slit between two lanes that touch is as narrow, but it is short.
void fill_markings(Bitmap& mask, Regions holes, const Region& road) {
    constexpr double least_share_of_length = 0.15;
    std::erase_if(holes, [&](const Region& hole) { return 2 * line_width(hole) > line_width(road); });
    double length = 0;
    for (const Region& hole : holes) length += line_length(hole);
    if (length < least_share_of_length * line_length(road)) return;
    for (const Region& hole : holes) paint(mask, hole, true);
}

/// The longest piece, and those that could continue it beyond a gap.
Bitmap mask_of(const Regions& pieces, Pixel size) {
    constexpr double most_width_ratio = 2;
    const double width = line_width(longest_of(pieces));
    Bitmap mask(size.x, size.y);
    for (const Region& piece : pieces)
        if (const double own = line_width(piece); own <= most_width_ratio * width && width <= most_width_ratio * own)
            paint(mask, piece, true);

    // The grain of a pencil leaves pinholes, each of which would split the line in two.
    constexpr double any_pinhole_px = 8;
    const double largest_pinhole = any_pinhole_px + width * width / 8;
    Regions holes = find_regions(inverted(mask), Connectivity::four);
    for (const Region& hole : holes)
        if (static_cast<double>(hole.area) <= largest_pinhole) paint(mask, hole, true);
    fill_markings(mask, std::move(holes), longest_of(pieces));
    return mask;
}

/// A dot lighter than the line would cut it.
void cover_dots(Bitmap& ink, const std::vector<Dot>& dots) {
    for (const Dot& dot : dots) {
        const Pixel centre(glm::round(dot.centre));
        const double radius = dot.radius < 1 ? 0 : dot.radius + 1;
        for (int y = -static_cast<int>(radius); y <= static_cast<int>(radius); ++y) {
            const auto half = static_cast<int>(std::sqrt(radius * radius - y * y));
            ink.fill(centre + Pixel(-half, y), centre + Pixel(half, y), true);
        }
    }
}

} // namespace

Surface find_surface(Ink drawn, const std::vector<Dot>& dots) {
    auto [grey, ink] = std::move(drawn);
    Surface surface{.grey = std::move(grey)};
    cover_dots(ink, dots);
    Regions strokes = find_regions(ink, Connectivity::eight);
    if (strokes.empty()) return surface;
    erase_frame(ink, strokes);

    const Regions bands = find_bands(std::move(ink), strokes);
    surface.outlined = !bands.empty();
    surface.mask = mask_of(surface.outlined ? bands : strokes, {surface.grey.width, surface.grey.height});
    return surface;
}

} // namespace diorama::extract
