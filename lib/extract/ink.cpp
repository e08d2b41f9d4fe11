#include "extract/ink.hpp"

#include "extract/ground.hpp"
#include "extract/measures.hpp"
#include "extract/shapes.hpp"
#include "geometry/vector.hpp"
#include "vision/threshold.hpp"

#include <algorithm>
#include <cstdlib>

namespace diorama::extract {
namespace {

constexpr int white_level = 255;

/// White where the picture has the colour of its paper, and darker the more it differs.
Image unlikeness(const Image& image, Color paper) {
    return shaded(image, [paper](Color color) {
        return white_level - std::max({std::abs(color.red - paper.red), std::abs(color.green - paper.green),
                                       std::abs(color.blue - paper.blue)});
    });
}

/// White where the picture has the tint of its paper, however light, and black where it is as far from that as grey
/// is. So tarmac, its markings and its kerbs are all black, and trees are as white as the grass.
Image unlikeness_of_tint(const Image& image, Color paper) {
    const auto tint = [](Color color) { return glm::vec2(color.red - color.green, color.blue - color.green); };
    const glm::vec2 own = tint(paper);
    const float gain = white_level / glm::length(own);
    return shaded(image, [&](Color color) {
        return white_level - std::min(static_cast<int>(gain * glm::distance(tint(color), own)), white_level);
    });
}

/// Without the parts that a square reaching `radius` each way does not fit into.
Bitmap broad_parts(Bitmap bitmap, int radius) {
    return dilated(inverted(dilated(inverted(std::move(bitmap)), radius)), radius);
}

Image painted(Image grey, const Bitmap& where, std::uint8_t level) {
    where.for_each_run([&](int y, int begin, int end) { std::fill(grey.row(y) + begin, grey.row(y) + end, level); });
    return grey;
}

/// The outline of an occupancy map's free space. Unlike its walls, that has no holes.
Ink outline_of_free_space(Image grey) {
    constexpr int ray_reach_px = 2; // rays that slipped through a wall are no road
    const Bitmap free = broad_parts(inverted(at_or_below(grey, lightest_unknown)), ray_reach_px);
    Bitmap outline = dilated(free, 2);
    outline -= free;
    std::ranges::fill(grey.bytes, white_level);
    return {painted(std::move(grey), outline, 0), std::move(outline)};
}

bool is_blank(const Tones& tones) {
    constexpr double least_contrast = 16;
    constexpr double grain_deviations = 4;
    return tones.contrast() < std::max(least_contrast, grain_deviations * tones.light_spread);
}

Ink dark_ink(Image grey) {
    grey = even_out_lighting(std::move(grey));
    const Tones tones = find_tones(grey);
    Bitmap mask = is_blank(tones) ? Bitmap(grey.width, grey.height) : at_or_below(grey, tones.middle());
    return {std::move(grey), std::move(mask)};
}

/// The dark areas, broader than a pen, that reach the edge of the picture, and a margin for the edge of the paper.
Bitmap table_of(const Image& grey, int level) {
    const int margin = std::max(grey.width, grey.height) / 150 + 1;
    Bitmap table(grey.width, grey.height);
    for (const Region& region : find_regions(broad_parts(at_or_below(grey, level), margin), Connectivity::eight))
        if (edge_contact(region, {grey.width, grey.height}) > 0) paint(table, region, true);
    return dilated(std::move(table), 2 * margin);
}

/// Whether it lies wholly on the table, or is a strip of it that is too narrow in places to have been found.
bool belongs_to_table(const Region& region, const Bitmap& table) {
    const auto on_table = std::ranges::count_if(region.runs, [&](const Run& run) {
        return table.test({run.begin, run.y});
    });
    return on_table == std::ssize(region.runs) ||
           (2 * on_table > std::ssize(region.runs) && edge_contact(region, {table.width(), table.height()}) > 0);
}

/// Evening out the light makes the grain of a dark table as strong as ink. So the paper alone decides what ink is, and
/// only what reaches onto it is kept. That may run on into the "table", which can also be a shadow.
/// Nothing if the picture does not show dark ink on a sheet after all.
std::optional<Ink> ink_beside_table(const Image& photo, int table_level, std::uint8_t paper_level) {
    const Bitmap table = table_of(photo, table_level);
    if (has_light_ink(painted(photo, table, paper_level))) return {};
    Image grey = even_out_lighting(photo);
    if (grey.bytes == photo.bytes) return {}; // no photo, but a broad road along the edge
    const Tones tones = find_tones(painted(grey, table, static_cast<std::uint8_t>(find_tones(grey).light)));
    if (is_blank(tones)) return {};

    Bitmap mask = at_or_below(grey, tones.middle());
    for (const Region& region : find_regions(mask, Connectivity::eight))
        if (belongs_to_table(region, table)) paint(mask, region, false);
    return Ink{std::move(grey), std::move(mask)};
}

} // namespace

Ink find_ink(const Image& image) {
    const Ground ground = find_ground(image);
    const Color paper = ground.paper;
    if (ground.is_occupancy_map) return outline_of_free_space(to_grey(image));
    if (ground.has_grey_road) return dark_ink(unlikeness_of_tint(image, paper));
    // On grass or water, a road differs more in colour than in lightness.
    constexpr int vivid = 80;
    if (chroma(paper) >= vivid) return dark_ink(unlikeness(image, paper));

    Image grey = to_grey(image);
    if (ground.table_level)
        if (auto ink = ink_beside_table(grey, *ground.table_level, lightness(paper))) return std::move(*ink);

    // Paper near white or black leaves no doubt, and is most of any drawing.
    constexpr int extreme = 24;
    if (brightest(paper) < extreme || (darkest(paper) <= white_level - extreme && has_light_ink(grey)))
        return dark_ink(invert_grey(std::move(grey)));
    if (ground.has_pale_ink)
        grey = shaded(image, [](Color color) { return std::min<int>(lightness(color), white_level - chroma(color)); });
    return dark_ink(std::move(grey));
}

Ink boldest(Ink ink) {
    constexpr double darkest_share = 0.02;
    std::vector<double> levels;
    ink.mask.for_each_run([&](int y, int begin, int end) {
        const int middle = (begin + end) / 2;
        levels.push_back(ink.grey.row(y)[middle]);
    });
    const double boldest_level = quantile(std::move(levels), darkest_share);
    ink.mask &= at_or_below(ink.grey, static_cast<int>((boldest_level + find_tones(ink.grey).light) / 2));
    return ink;
}

} // namespace diorama::extract
