#include "extract/propose/readings.hpp"

#include "base/text/number_text.hpp"
#include "base/text/parse_number.hpp"
#include "formats/image/svg_reader.hpp"
#include "vision/chord.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"

namespace diorama::extract {
namespace {

using Readings = std::vector<Reading>;

constexpr int white_level = 255;
constexpr int least_chroma = 70; // of paint in a strong colour

/// Ink may be the road itself, or its two edges.
Readings stroke_and_band(const std::string& name, const std::string& lines, const Surface& ink) {
    return {{name, "along " + lines, ink},
            {name + "-edges", "between " + lines, {inverted(ink.mask), ink.shade, true, -ink.dilation}}};
}

/// Rays that slipped through a wall are no road.
Readings free_space(const std::string& name, Surface free) {
    return {{name, "through the free space", {opened(std::move(free.mask), 1), free.shade, true}}};
}

/// An occupancy map is white where it is free, black at walls and grey where it is unknown.
Readings by_occupancy(const Drawing& drawing) {
    int unknown = lightness(drawing.paper);
    if (unknown >= white_level - least_contrast) {
        unknown = white_level;
        for (const Color color : drawing.materials)
            if (lightness(color) > white_level / 4) unknown = std::min<int>(unknown, lightness(color));
    }
    if (!drawing.has_map_greys || unknown >= white_level - least_contrast) return {};
    Surface free = cut_at(to_grey(drawing.image), (unknown + white_level) / 2.0);
    free.mask.invert();
    return free_space("free", std::move(free));
}

/// Thin strokes do not run together where two stretches lie close.
Readings by_strokes(const Drawing& drawing) {
    constexpr double thinning = 6;
    constexpr std::string_view key = "stroke-width";
    if (!drawing.svg || drawing.svg->bytes.find(key) == std::string::npos) return {};
    std::string_view rest = drawing.svg->bytes;
    Document thin{.name = drawing.svg->name};
    for (std::size_t at = rest.find(key); at != std::string_view::npos; at = rest.find(key)) {
        const std::size_t begin = std::min(rest.find_first_not_of(" \t\r\n:=\"'", at + key.size()), rest.size());
        const std::size_t end = std::min(rest.find_first_not_of("0123456789.", begin), rest.size());
        const std::optional<double> width = parse_number(rest.substr(begin, end - begin));
        thin.bytes += rest.substr(0, width ? begin : end);
        if (width) thin.bytes += number_text(*width / thinning);
        rest.remove_prefix(end);
    }
    thin.bytes += rest;
    return {{"strokes", "along the strokes of the SVG",
             drawing_of(draw_svg(thin, drawing.svg_pixels_per_unit).image).ink, thinning}};
}

/// Circuit maps paint their sectors along a grey road. That line shows the way even where the road runs into itself.
Readings by_sector_colors(const Drawing& drawing) {
    if (drawing.image.layout == Layout::grey) return {};
    Surface line = cut_at(shaded(drawing.image, [](Color color) { return white_level - chroma(color); }),
                          white_level - least_chroma);
    Surface road{drawing.ink.mask};
    road.mask -= line.mask;
    const std::vector<Region> roads = long_pieces(road);
    if (roads.empty()) return {};
    const auto beside_line = static_cast<int>(std::lround(line_width(roads[0]))); // the road on one side of it
    const int radius = beside_line / 2 + 3;
    line.mask &= closed(std::move(road.mask), radius);
    line.mask -= dilated_round(inverted(drawing.ink.mask), beside_line * 3 / 5); // the lines of callouts
    // Where the name of a sector breaks the line, the middle of the road takes its place.
    Bitmap letters(line.mask.width(), line.mask.height());
    for (const Region& piece : find_regions(line.mask, Connectivity::eight))
        if (extent(piece) < 8 * radius) paint(letters, piece);
    line.mask -= letters;
    letters = dilated(std::move(letters), radius + 2);
    line.mask |= letters -= dilated_round(inverted(drawing.ink.mask), beside_line);
    return {{"sectors", "along the coloured line on the road", {std::move(line.mask)}}};
}

/// All that is not paper, however pale.
Readings by_faint_ink(const Drawing& drawing) {
    const Tones tones = find_tones(*drawing.ink.shade);
    const double grain = white_level - tones.light;
    const auto level = static_cast<int>(tones.light - least_contrast - 3 * grain);
    return stroke_and_band("faint", "faint lines", {at_or_below(*drawing.ink.shade, level), drawing.ink.shade});
}

/// The gap between the pieces of a dashed line or a row of cones is closed when few pieces are left.
int radius_joining(const Bitmap& dashes, std::size_t count) {
    constexpr std::size_t times_fewer = 6;
    const int longest = std::max(dashes.width(), dashes.height()) / 30;
    for (int radius = 1; radius <= longest; radius += radius / 3 + 1)
        if (times_fewer * find_regions(dilated(dashes, radius), Connectivity::eight).size() <= count) return radius;
    return 0;
}

Readings by_dashes(const Drawing& drawing) {
    constexpr int longest_dash_in_picture = 8;
    constexpr std::size_t fewest_dashes = 12;
    Bitmap mask(drawing.image.width, drawing.image.height);
    std::vector<Region> dashes = find_regions(drawing.ink.mask, Connectivity::eight);
    std::erase_if(dashes, [&](const Region& piece) {
        return longest_dash_in_picture * extent(piece) > std::max(mask.width(), mask.height());
    });
    if (dashes.size() < fewest_dashes) return {};
    for (const Region& dash : dashes) paint(mask, dash);
    const int radius = radius_joining(mask, dashes.size());
    if (radius == 0) return {};
    const int reach = radius + radius / 2 + 2;
    Readings readings =
        stroke_and_band("dashes", "dashes or dots", {.mask = dilated_round(mask, reach), .dilation = reach});
    readings.push_back(
        {"cones", "between close rows of dots", {inverted(dilated_round(mask, radius + 1)), {}, true, -radius - 1}});
    return readings;
}

/// The usual distance from a line to the one that runs beside it, or 0.
int distance_between_lines(const Bitmap& ink, const Region& line) {
    constexpr std::size_t samples = 50;
    const double reach = extent(line) / 4.0;
    const int aside = static_cast<int>(line_width(line)) + 2;
    std::vector<double> distances;
    for (const Pixel at : sample_pixels(line, line.area / samples | 1))
        for (const Pixel step : {Pixel(aside, 0), {-aside, 0}, {0, aside}, {0, -aside}})
            if (!ink.test(at + step)) distances.push_back(shortest_chord(ink, at + step, reach, false));
    const double distance = quantile(std::move(distances), 0.3);
    return distance < reach ? static_cast<int>(distance) : 0;
}

/// For photos, whose paper is unevenly lit and may lie on a table.
Readings by_tone(const Drawing& drawing) {
    constexpr double margin_for_table = 0.2;
    Image grey = to_grey(drawing.image);
    if (lightness(drawing.paper) < white_level / 2 && has_light_ink(grey)) grey = invert_grey(std::move(grey));
    const Surface ink = cut_ink(even_out_lighting(std::move(grey)), margin_for_table);
    Readings readings = stroke_and_band("tone", "lines of one tone", ink);
    const std::vector<Region> lines = long_pieces(ink);
    if (lines.empty()) return readings;
    const Region& line = lines[0];

    std::vector<double> levels;
    for (const Pixel at : sample_pixels(line, line.area / 1000 | 1)) levels.push_back(ink.shade->row(at.y)[at.x]);
    const auto bold = static_cast<int>((quantile(std::move(levels), 0.02) + find_tones(*ink.shade).light) / 2);
    readings.push_back({"bold", "along the boldest line", {at_or_below(*ink.shade, bold), ink.shade}});
    const int seam = static_cast<int>(line_width(line) / 3) + 1;
    readings.push_back({"joined", "along a bundle of close lines", {closed(ink.mask, seam), ink.shade}});
    if (const int across = distance_between_lines(ink.mask, line); across > 0) {
        Surface band{closed(ink.mask, across), ink.shade, true};
        band.mask -= ink.mask;
        readings.push_back({"broken-edges", "between lines that have gaps", std::move(band)});
    }
    return readings;
}

/// A road of one colour: alone, with the markings on it, and the markings alone. A centre line is the best guide where
/// the road touches itself or other things of its colour.
Readings by_material(const Drawing& drawing, Color material) {
    constexpr int widest_tolerance = 60;
    int tolerance = std::min(difference(material, drawing.paper) / 2, widest_tolerance);
    for (const Color other : drawing.materials)
        if (other != material) tolerance = std::min(tolerance, difference(material, other) * 2 / 3);
    const std::string code = hex_code(material).substr(1);
    const Surface road = cut_at(difference_from(drawing.image, material), tolerance);
    Readings readings{{code, "in the colour #" + code, road}};
    const std::vector<Region> lines = long_pieces(road);
    if (lines.empty()) return readings;
    const Region& line = lines[0];

    Bitmap markings = closed(road.mask, static_cast<int>(line_width(line) / 2) + 2);
    markings -= road.mask;
    markings -= dilated(inverted(at_or_below(*drawing.ink.shade, white_level - tolerance / 2)), 1);
    readings.push_back({code + "-centre", "along the centre line on #" + code, {closed(markings, 2)}});
    // A start line is black and white, and part of the road. A kerb has colour, and is not.
    const auto is_vivid = [&](Pixel at) { return chroma(drawing.image.at(at.x, at.y)) >= least_chroma; };
    for (const Region& piece : find_regions(markings, Connectivity::eight))
        if (share_of(sample_pixels(piece, piece.area / 30 | 1), is_vivid) > 0.2) paint(markings, piece, false);
    Bitmap marked = dilated(std::move(markings), 1);
    marked |= road.mask;
    readings.push_back({code + "-marked", "on #" + code + " and its markings", {std::move(marked), road.shade}});
    return readings;
}

} // namespace

std::vector<Reading> plain_readings(const Drawing& drawing) {
    if (drawing.free_space)
        return free_space("map", {*drawing.free_space, std::make_shared<Image>(to_grey(drawing.image))});
    Readings readings = stroke_and_band("ink", "lines of any colour", drawing.ink);
    // Two long lines are likely to be the edges, and trying that first saves time.
    if (long_pieces(drawing.ink).size() == 2) std::swap(readings[0], readings[1]);
    return readings;
}

std::vector<Proposer> proposers_for(const Drawing& drawing) {
    // In a ROS map, only free space can be road.
    if (drawing.free_space) return {[&] { return plain_readings(drawing); }, [&] { return by_occupancy(drawing); }};
    std::vector<Proposer> proposers;
    for (const auto propose :
         {plain_readings, by_tone, by_occupancy, by_faint_ink, by_dashes, by_strokes, by_sector_colors})
        proposers.emplace_back([&drawing, propose] { return propose(drawing); });
    for (const Color material : drawing.materials)
        proposers.emplace_back([&drawing, material] { return by_material(drawing, material); });
    return proposers;
}

} // namespace diorama::extract
