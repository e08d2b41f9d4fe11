#include "wire/sheet.hpp"

#include "base/error.hpp"
#include "formats/svg_writer.hpp"
#include "wire/chains.hpp"

#include <fmt/format.h>

namespace diorama::wire {
namespace {

constexpr double px_per_mm = 96 / 25.4;

Vec2 printable_mm(const Paper& paper) {
    const Vec2 area = paper.size_mm - 2 * paper.margin_mm;
    if (std::min(area.x, area.y) < 1) throw Error("--margin: it leaves no room on the page", "make it smaller");
    return area;
}

class Sheet {
public:
    Sheet(const Sink& sink, const SvgWriter::Page& page, Vec2 offset) : svg_(sink, page), offset_(offset) {}

    /// `dash_period_px` is 0 for solid lines.
    void add_lines(std::span<const Stroke> strokes, const Paint& paint, double dash_period_px, const std::string& id) {
        if (strokes.empty()) return;
        const PathVisitor add_path = [&](const std::vector<Vec2>& path) {
            points_.clear();
            for (const Vec2& point : path) points_.push_back(point + offset_);
            svg_.path(points_);
        };
        svg_.begin_group(paint, id);
        if (dash_period_px > 0)
            for_each_dash(strokes, dash_period_px, add_path);
        else
            for_each_chain(strokes, add_path);
        svg_.end_group();
    }

    void add_dots(std::span<const glm::vec2> dots, Color ink, double size_px, const std::string& id) {
        if (dots.empty()) return;
        svg_.begin_group({.fill = ink}, id);
        for (const glm::vec2 dot : dots) svg_.circle(Vec2(dot) + offset_, size_px / 2);
        svg_.end_group();
    }

    void finish() { svg_.finish(); }

private:
    SvgWriter svg_;
    Vec2 offset_;
    std::vector<Vec2> points_;
};

Color thinned(Color ink, std::uint8_t strength) {
    return ink.with_alpha(static_cast<std::uint8_t>(ink.alpha * strength / 255));
}

} // namespace

Size picture_size_on(const Paper& paper) {
    return glm::round(printable_mm(paper) * px_per_mm);
}

void write_sheet(std::span<const Linework> parts, const Style& style, Size size, const std::optional<Paper>& paper,
                 const Sink& sink) {
    SvgWriter::Page page{.size = size, .background = style.background};
    if (paper) {
        const Vec2 scales = Vec2(size) / printable_mm(*paper);
        page.size = paper->size_mm * std::max(scales.x, scales.y);
        page.paper_mm = paper->size_mm;
    }
    Sheet sheet(sink, page, (page.size - Vec2(size)) / 2.0);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const Marks& marks = parts[part].hidden;
        const Color ink = style.inks[part];
        sheet.add_lines(
            marks.strokes, {.stroke = thinned(ink, style.hidden_strength()), .width = style.hidden_width_px()},
            style.hidden == Hidden::dash ? style.dash_period_px() : 0, fmt::format("hidden-lines-{}", part + 1));
        sheet.add_dots(marks.dots, thinned(ink, Style::faint_strength), style.dot_size_px,
                       fmt::format("hidden-dots-{}", part + 1));
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const Marks& marks = parts[part].visible;
        const Color ink = style.inks[part];
        sheet.add_lines(marks.strokes, {.stroke = ink, .width = style.line_width_px}, 0,
                        fmt::format("lines-{}", part + 1));
        sheet.add_dots(marks.dots, ink, style.dot_size_px, fmt::format("dots-{}", part + 1));
    }
    sheet.finish();
}

} // namespace diorama::wire
