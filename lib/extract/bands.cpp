#include "extract/bands.hpp"

#include "extract/pruning.hpp"
#include "extract/shapes.hpp"
#include "vision/thinning.hpp"

#include <algorithm>
#include <tuple>

namespace diorama::extract {
namespace {

using Regions = std::vector<Region>;

/// Specks are less than this share of the drawing's extent.
constexpr double speck_share = 1.0 / 15;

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
        return box_of(region).surrounds(box_of(stroke)) && 3 * extent(stroke) > extent(region);
    });
    return unevenness(region, paper) <= (is_ring ? most_unevenness_of_ring : most_unevenness);
}

/// None unless they account for most of the longest stroke.
Regions enclosed_bands(const Bitmap& ink, const Regions& strokes) {
    const Region& outline = longest_of(strokes);
    const Bitmap paper = inverted(ink);
    Regions bands = find_regions(paper, Connectivity::four);
    std::erase_if(bands, [&](const Region& region) {
        return extent(region) < speck_share * extent(outline) || line_width(region) < line_width(outline) ||
               !is_band(region, paper, strokes);
    });
    if (bands.empty()) return bands;

    constexpr double least_share_of_outline = 0.7;
    constexpr double least_widths_long = 10;
    double length = 0;
    for (const Region& band : bands) length += line_length(band);
    if (2 * length < least_share_of_outline * line_length(outline) ||
        length < least_widths_long * line_width(longest_of(bands)))
        return {};
    return bands;
}

/// The ends of the strokes that are single open lines.
std::vector<Vec2> ends_of(const Regions& strokes, Pixel size) {
    std::vector<Vec2> ends;
    for (const Region& stroke : strokes) {
        Bitmap alone(size.x, size.y);
        paint(alone, stroke, true);
        Network network = network_of(thin(std::move(alone)));
        remove_spurs(network);
        for (const auto& arms : network.arms())
            if (arms.size() == 1) ends.push_back(network.point_on(arms[0], 0));
    }
    return ends;
}

/// Draws lines between the ends of long strokes, the nearest two first. Returns whether it drew any.
bool close_outlines(Bitmap& ink, Regions strokes) {
    constexpr std::size_t most_strokes = 8;
    constexpr double longest_share = 0.25;
    const double longest = longest_share * extent(longest_of(strokes));
    std::erase_if(strokes, [&](const Region& stroke) { return extent(stroke) < longest; });
    if (strokes.size() < 2 || strokes.size() > most_strokes) return false;

    const std::vector<Vec2> ends = ends_of(strokes, {ink.width(), ink.height()});
    std::vector<std::tuple<double, std::size_t, std::size_t>> gaps;
    for (std::size_t from = 0; from < ends.size(); ++from)
        for (std::size_t to = from + 1; to < ends.size(); ++to)
            if (const double length = glm::distance(ends[from], ends[to]); length < longest)
                gaps.emplace_back(length, from, to);
    std::ranges::sort(gaps);
    std::vector<bool> joined(ends.size());
    for (const auto& [length, from, to] : gaps) {
        if (joined[from] || joined[to]) continue;
        joined[from] = joined[to] = true;
        for (int step = 0; step < length; ++step) ink.set(glm::round(glm::mix(ends[from], ends[to], step / length)));
    }
    return !gaps.empty();
}

} // namespace

std::vector<Region> find_bands(Bitmap ink, std::vector<Region> strokes) {
    // Markers, arrows and lane markings lie on the road.
    const double largest_speck = speck_share * extent(longest_of(strokes));
    const auto is_speck = [&](const Region& stroke) { return extent(stroke) < largest_speck; };
    for (const Region& stroke : strokes)
        if (is_speck(stroke) && !is_hollow(stroke)) paint(ink, stroke, false);
    std::erase_if(strokes, is_speck);

    Regions bands = enclosed_bands(ink, strokes);
    if (bands.empty() && close_outlines(ink, strokes)) bands = enclosed_bands(ink, strokes);
    return bands;
}

} // namespace diorama::extract
