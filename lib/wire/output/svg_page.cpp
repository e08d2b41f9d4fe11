#include "wire/output/svg_page.hpp"

#include "base/error.hpp"
#include "formats/svg_writer.hpp"
#include "wire/strokes/pen_order.hpp"

#include <fmt/format.h>

namespace diorama::wire {
namespace {

constexpr double px_per_mm = 96 / 25.4;

/// Far finer than a pen, and a little more than vpype joins by default.
constexpr double joined_gap_mm = 0.055;

Vec2 printable_mm(const Paper& paper) {
    const Vec2 area = paper.size_mm - 2 * paper.margin_mm;
    if (std::min(area.x, area.y) < 1) throw Error("--margin: it leaves no room on the page", "make it smaller");
    return area;
}

class PenPlot {
public:
    /// Ends that are nearer than `gap_px` are joined.
    PenPlot(const Sink& sink, const SvgWriter::Page& page, Vec2 offset, float gap_px)
        : svg_(sink, page), offset_(offset), gap_px_(gap_px) {}

    void add_lines(std::span<const Stroke> strokes, const Paint& paint, const std::string& id) {
        if (strokes.empty()) return;
        svg_.begin_group(paint, id);
        std::vector<Vec2> points;
        for (const Polyline& line : order_for_pen(chain_for_pen(strokes, gap_px_), pen_, gap_px_)) {
            points.clear();
            for (const glm::vec2 point : line) points.push_back(Vec2(point) + offset_);
            svg_.path(points);
            pen_ = line.back();
        }
        svg_.end_group();
    }

    void add_dots(std::span<const glm::vec2> dots, Color ink, double size_px, const std::string& id) {
        if (dots.empty()) return;
        std::vector<Polyline> points;
        points.reserve(dots.size());
        for (const glm::vec2 dot : dots) points.push_back({dot});
        svg_.begin_group({.fill = ink}, id);
        for (const Polyline& dot : order_for_pen(std::move(points), pen_, 0))
            svg_.circle(Vec2(pen_ = dot.front()) + offset_, size_px / 2);
        svg_.end_group();
    }

    void finish() { svg_.finish(); }

private:
    SvgWriter svg_;
    Vec2 offset_;
    float gap_px_;
    glm::vec2 pen_{0};
};

Color thinned(Color ink, std::uint8_t strength) {
    return ink.with_alpha(static_cast<std::uint8_t>(ink.alpha * strength / 255));
}

} // namespace

Size picture_size_on(const Paper& paper) {
    return glm::floor(printable_mm(paper) * px_per_mm);
}

double pixels_per_mm(const Paper& paper, Size size) {
    if (size == picture_size_on(paper)) return px_per_mm;
    const Vec2 scales = Vec2(size) / printable_mm(paper);
    return std::max(scales.x, scales.y);
}

std::string svg_page(std::span<const Linework> layers, const Style& style, Size size,
                     const std::optional<Paper>& paper) {
    const double scale = paper ? pixels_per_mm(*paper, size) : px_per_mm;
    SvgWriter::Page page{.size = paper ? paper->size_mm * scale : Vec2(size), .background = style.background};
    if (paper) page.paper_mm = paper->size_mm;
    std::string file;
    PenPlot plot(append_to(file), page, (page.size - Vec2(size)) / 2.0, static_cast<float>(joined_gap_mm * scale));
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Marks& marks = layers[index].hidden;
        const Color ink = style.inks[index];
        plot.add_lines(marks.strokes,
                       {.stroke = thinned(ink, style.hidden_strength()), .width = style.hidden_width_px()},
                       fmt::format("hidden-lines-{}", index + 1));
        plot.add_dots(marks.dots, thinned(ink, Style::faint_strength), style.dot_size_px,
                      fmt::format("hidden-dots-{}", index + 1));
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Marks& marks = layers[index].visible;
        const Color ink = style.inks[index];
        plot.add_lines(marks.strokes, {.stroke = ink, .width = style.line_width_px},
                       fmt::format("lines-{}", index + 1));
        plot.add_dots(marks.dots, ink, style.dot_size_px, fmt::format("dots-{}", index + 1));
    }
    plot.finish();
    return file;
}

} // namespace diorama::wire
