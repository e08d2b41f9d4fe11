#include "wire/raster.hpp"

#include "draw/coverage.hpp"
#include "wire/chains.hpp"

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

void draw_marks(Image& plane, const Marks& marks, Pen line_pen, Pen dot_pen) {
    cover_lines(plane, marks.strokes, line_pen);
    for (const glm::vec2 dot : marks.dots) cover_line(plane, dot, dot, dot_pen);
}

void draw_part(Image& plane, const Linework& part, const Style& style) {
    draw_marks(plane, part.visible, {style.line_width_px}, {style.dot_size_px});
    const Pen hidden_pen{style.hidden_width_px(), style.hidden_strength()};
    const Pen hidden_dot_pen{style.dot_size_px, Style::faint_strength};
    if (style.hidden != Hidden::dash) return draw_marks(plane, part.hidden, hidden_pen, hidden_dot_pen);
    draw_marks(plane, {.dots = part.hidden.dots}, hidden_pen, hidden_dot_pen);
    for_each_dash(part.hidden.strokes, style.dash_period_px(), [&](const std::vector<Vec2>& dash) {
        for (std::size_t at = 1; at < dash.size(); ++at) cover_line(plane, dash[at - 1], dash[at], hidden_pen);
    });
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

Image frame_layout(const Style& style, Size size) {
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

Image rasterise(std::span<const Linework> parts, const Style& style, Size size) {
    const std::vector<Color> inks = distinct_inks(style);
    const auto coverage_of = [&](Color ink) {
        Image plane = Image::filled(size.x, size.y, Layout::grey);
        for (std::size_t part = 0; part < parts.size(); ++part)
            if (style.inks[part] == ink) draw_part(plane, parts[part], style);
        return plane;
    };
    Image picture = frame_layout(style, size);
    if (inks.size() == 1) {
        picture.bytes = coverage_of(inks.front()).bytes;
        return picture;
    }
    picture.bytes.resize(picture.row_bytes() * static_cast<std::size_t>(size.y));
    for (std::size_t ink = 0; ink < inks.size(); ++ink) lay_ink(picture, coverage_of(inks[ink]), ink, inks.size());
    return picture;
}

} // namespace diorama::wire
