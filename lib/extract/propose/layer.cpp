#include "extract/propose/layer.hpp"

#include "vision/region_shape.hpp"

#include <functional>

namespace diorama::extract {
namespace {

/// A road may run off the picture or touch its edge, but it does not lie along it.
bool is_background(const Region& region, const Surface& surface) {
    const Pixel size(surface.mask.width(), surface.mask.height());
    std::size_t on_edge = 0;
    for (const Run& run : region.runs)
        on_edge += run.y == 0 || run.y == size.y - 1
                       ? run.end - run.begin
                       : static_cast<int>(run.begin == 0) + static_cast<int>(run.end == size.x);
    return on_edge * (surface.outlined ? 8 : 3) > region.perimeter;
}

/// A piece, and those of about its width.
Bitmap pieces_like(const Layer& layer, const Region& road) {
    constexpr double most_width_ratio = 2.2;
    Bitmap mask(layer.surface.mask.width(), layer.surface.mask.height());
    const double width = line_width(road);
    for (const Region& piece : layer.pieces)
        if (const double own = line_width(piece); own <= most_width_ratio * width && width <= most_width_ratio * own)
            paint(mask, piece, true);
    return mask;
}

} // namespace

double line_length(const Region& region) {
    constexpr double staircase = 1.2; // the sides of pixels overstate a slope by 1 to 1.41
    return static_cast<double>(region.perimeter) / (2 * staircase);
}

double line_width(const Region& region) {
    return static_cast<double>(region.area) / line_length(region);
}

Layer layer_of(Surface surface) {
    constexpr std::size_t most_tried = 3;
    constexpr double least_share_of_picture = 0.04;
    constexpr double least_share_of_longest = 0.2;
    Layer layer{.pieces = find_regions(surface.mask, surface.outlined ? Connectivity::four : Connectivity::eight)};
    std::erase_if(layer.pieces, [&](const Region& piece) { return is_background(piece, surface); });
    std::ranges::stable_sort(layer.pieces, std::greater{}, &Region::perimeter);
    const double least_extent = least_share_of_picture * std::max(surface.mask.width(), surface.mask.height());
    const double least_widths_long = surface.outlined ? 7 : 4;
    const double least_length = layer.pieces.empty() ? 0 : least_share_of_longest * line_length(layer.pieces[0]);
    const auto rest = std::ranges::stable_partition(layer.pieces, [&](const Region& piece) {
        return extent(piece) > least_extent &&
               line_length(piece) > std::max(least_length, least_widths_long * line_width(piece));
    });
    layer.likely = std::min(layer.pieces.size() - rest.size(), most_tried);
    layer.surface = std::move(surface);
    return layer;
}

std::vector<Surface> surfaces_of(const Layer& layer, std::size_t piece, bool may_have_paint) {
    const Region& road = layer.pieces[piece];
    const double width = line_width(road);
    Surface plain = layer.surface;
    plain.mask = pieces_like(layer, road);
    // Each hole would split the middle line in two.
    std::vector<Region> markings;
    for (Region& hole : find_regions(inverted(plain.mask), plain.outlined ? Connectivity::eight : Connectivity::four)) {
        if (static_cast<double>(hole.area) <= 8 + width * width / (plain.outlined ? 32 : 8)) {
            paint(plain.mask, hole, true);
        } else if (may_have_paint && line_width(hole) < 0.6 * width) {
            markings.push_back(std::move(hole));
        }
    }
    std::vector<Surface> surfaces(markings.empty() ? 1 : 2, plain);
    for (const Region& marking : markings) paint(surfaces[1].mask, marking, true);
    return surfaces;
}

} // namespace diorama::extract
