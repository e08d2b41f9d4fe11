#include "extract/surface.hpp"

#include "extract/measures.hpp"
#include "extract/shapes.hpp"
#include "vision/threshold.hpp"

#include <cmath>

namespace diorama::extract {
namespace {

using Regions = std::vector<Region>;

const Region& longest_of(const Regions& regions) {
    return *std::ranges::max_element(regions, {}, &Region::perimeter);
}

Bitmap find_ink(const Image& grey) {
    constexpr double least_contrast = 16;
    constexpr double grain_deviations = 4;
    const Tones tones = find_tones(grey);
    if (tones.contrast() < std::max(least_contrast, grain_deviations * tones.light_spread))
        return {grey.width, grey.height};
    return at_or_below(grey, tones.middle());
}

/// Erases a frame round the drawing, but not a rectangular course or the outer outline of one.
void erase_frame(Bitmap& ink, Regions& strokes) {
    constexpr int most_times_larger = 4;
    const auto frame = std::ranges::max_element(strokes, {}, [](const Region& stroke) { return extent_of(stroke); });
    if (!is_rectangle(*frame)) return;
    const bool holds_a_course = std::ranges::any_of(strokes, [&](const Region& stroke) {
        return lies_within(stroke, *frame) && most_times_larger * extent_of(stroke) > extent_of(*frame) &&
               !is_rectangle(stroke);
    });
    if (!holds_a_course) return;
    paint(ink, *frame, false);
    strokes.erase(frame);
}

/// Whether a region of paper is a stretch of road between outlines.
bool is_band(const Region& region, const Bitmap& paper, const Regions& strokes) {
    constexpr double least_widths_long = 4;
    constexpr double most_widths_on_edge = 6; // a road may run off the picture, but not along its edge
    const double width = line_width(region);
    if (line_length(region) < least_widths_long * width) return false;
    if (edge_contact(region, {paper.width(), paper.height()}) > most_widths_on_edge * width) return false;
    // The inside of a narrow circuit is slender too. A ring round an island cannot be that, so it may vary more.
    constexpr double most_unevenness = 1.2;
    constexpr double most_unevenness_of_ring = 3;
    const bool is_ring = std::ranges::any_of(strokes, [&](const Region& stroke) {
        return lies_within(stroke, region) && 3 * extent_of(stroke) > extent_of(region);
    });
    return unevenness(region, paper) <= (is_ring ? most_unevenness_of_ring : most_unevenness);
}

/// The stretches of road between outlines; none unless they account for most of the longest stroke.
Regions find_bands(Bitmap ink, Regions strokes) {
    constexpr int specks_in_extent = 15;
    const int extent = extent_of(longest_of(strokes));
    const double outline_length = line_length(longest_of(strokes));
    const double pen_width = line_width(longest_of(strokes));
    // Markers, arrows and lane markings lie on the road.
    const auto is_small = [&](const Region& region) { return specks_in_extent * extent_of(region) < extent; };
    for (const Region& stroke : strokes)
        if (is_small(stroke) && !is_hollow(stroke)) paint(ink, stroke, false);
    std::erase_if(strokes, is_small);

    const Bitmap paper = inverted(std::move(ink));
    Regions bands = find_regions(paper, Connectivity::four);
    std::erase_if(bands, [&](const Region& region) {
        return is_small(region) || line_width(region) < pen_width || !is_band(region, paper, strokes);
    });
    if (bands.empty()) return bands;

    constexpr double least_share_of_outline = 0.7;
    constexpr double least_widths_long = 10;
    double length = 0;
    for (const Region& band : bands) length += line_length(band);
    if (2 * length < least_share_of_outline * outline_length ||
        length < least_widths_long * line_width(longest_of(bands)))
        return {};
    return bands;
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
    for (const Region& hole : find_regions(inverted(mask), Connectivity::four))
        if (static_cast<double>(hole.area) <= largest_pinhole) paint(mask, hole, true);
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

Surface find_surface(const Image& image, const std::vector<Dot>& dots) {
    Image grey = to_grey(image);
    if (has_light_ink(grey)) grey = invert_grey(std::move(grey));
    Surface surface{.grey = even_out_lighting(std::move(grey))};
    Bitmap ink = find_ink(surface.grey);
    cover_dots(ink, dots);
    Regions strokes = find_regions(ink, Connectivity::eight);
    if (strokes.empty()) return surface;
    erase_frame(ink, strokes);

    const Regions bands = find_bands(std::move(ink), strokes);
    surface.outlined = !bands.empty();
    surface.mask = mask_of(surface.outlined ? bands : strokes, {image.width, image.height});
    return surface;
}

} // namespace diorama::extract
