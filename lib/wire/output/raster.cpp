#include "wire/output/raster.hpp"

#include "draw/coverage.hpp"
#include "draw/lanes.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

constexpr std::size_t full = 255;

std::vector<Color> distinct_inks(const Style& style) {
    std::vector<Color> inks;
    for (const Color ink : style.inks)
        if (std::ranges::find(inks, ink) == inks.end()) inks.push_back(ink);
    return inks;
}

void draw_marks(Image& plane, const Marks& marks, Pen line_pen, Pen dot_pen, const std::optional<Fading>& fading) {
    if (fading && !marks.strokes.empty())
        cover_fading_lines(plane, marks.strokes, line_pen, *fading);
    else
        cover_lines(plane, marks.strokes, line_pen);
    for (const glm::vec2 dot : marks.dots) cover_line(plane, dot, dot, dot_pen);
}

/// The coverage plane of all that is drawn in one ink.
Image coverage_of(Color ink, std::span<const Linework> layers, const Style& style, const Image& like) {
    Image plane = Image::filled(like.width, like.height, Layout::grey);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (style.inks[index] != ink) continue;
        draw_marks(plane, layers[index].visible, {style.line_width_px}, {style.dot_size_px}, style.fading);
        draw_marks(plane, layers[index].hidden, {style.hidden_width_px(), style.hidden_strength()},
                   {style.dot_size_px, Style::faint_strength}, style.fading);
    }
    return plane;
}

/// Lays one ink's coverage over a picture of colours.
void paint_ink(Image& picture, const Image& plane, Color ink) {
    const auto channels = static_cast<std::size_t>(bits_per_pixel(picture.layout) / 8);
    const std::array<int, 3> levels{ink.red, ink.green, ink.blue};
    constexpr std::size_t run = sizeof(std::uint64_t);
    for (std::size_t at = 0; at < plane.bytes.size(); ++at) {
        while (at + run < plane.bytes.size() && lanes::load<std::uint64_t>(&plane.bytes[at]) == 0) at += run;
        if (plane.bytes[at] == 0) continue;
        std::uint8_t* const pixel = &picture.bytes[at * channels];
        if (picture.layout == Layout::rgba) {
            lanes::store(pixel, paint_over({pixel[0], pixel[1], pixel[2], pixel[3]}, ink, plane.bytes[at]));
            continue;
        }
        const int opacity = plane.bytes[at] * ink.alpha;
        for (std::size_t channel = 0; channel < channels; ++channel)
            pixel[channel] =
                static_cast<std::uint8_t>(pixel[channel] + (levels[channel] - pixel[channel]) * opacity / (255 * 255));
    }
}

/// Lays one ink's coverage into the picture. After the background at 0, the palette runs from faint to full with the
/// inks side by side at each shade. So the greater index wins, and with one ink the index is the coverage.
void lay_ink(Image& picture, const Image& plane, std::size_t ink, std::size_t ink_count) {
    const auto shades = static_cast<std::uint16_t>(full / ink_count);
    const auto stride = static_cast<std::uint8_t>(ink_count);
    const auto below_last = static_cast<std::uint8_t>(ink_count - 1 - ink);
    std::ranges::transform(
        plane.bytes, picture.bytes, picture.bytes.begin(), [=](std::uint8_t coverage, std::uint8_t old) {
            const auto shade =
                static_cast<std::uint8_t>(static_cast<std::uint16_t>(coverage * shades + full / 2) / full);
            return std::max(old, static_cast<std::uint8_t>(shade == 0 ? 0 : shade * stride - below_last));
        });
}

} // namespace

Image line_layout(const Style& style, Size size) {
    const std::vector<Color> inks = distinct_inks(style);
    ink_limit.enforce(static_cast<double>(inks.size()), "use fewer, or write SVG");
    Image image{.width = size.x, .height = size.y, .layout = Layout::palette8, .palette = {style.background}};
    const std::size_t shades = full / inks.size();
    for (std::size_t shade = 1; shade <= shades; ++shade)
        for (const Color ink : inks)
            image.palette.push_back(
                paint_over(style.background, ink, static_cast<std::uint8_t>(shade * full / shades)));
    return image;
}

Image draw_lines(std::span<const Linework> layers, const Style& style, Image layout) {
    const std::vector<Color> inks = distinct_inks(style);
    if (inks.size() == 1) {
        layout.bytes = coverage_of(inks.front(), layers, style, layout).bytes;
        return layout;
    }
    layout.bytes.resize(layout.row_bytes() * static_cast<std::size_t>(layout.height));
    for (std::size_t ink = 0; ink < inks.size(); ++ink)
        lay_ink(layout, coverage_of(inks[ink], layers, style, layout), ink, inks.size());
    return layout;
}

void draw_lines_over(Image& picture, std::span<const Linework> layers, const Style& style) {
    if (is_blank(layers)) return;
    for (const Color ink : distinct_inks(style)) paint_ink(picture, coverage_of(ink, layers, style, picture), ink);
}

} // namespace diorama::wire
