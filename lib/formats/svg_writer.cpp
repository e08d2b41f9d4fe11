#include "formats/svg_writer.hpp"

#include "base/text/text.hpp"
#include "formats/uri.hpp"

namespace diorama {
namespace {

void put_escaped(TextBuffer& out, std::string_view words) {
    for (const char letter : printable(words)) {
        switch (letter) {
        case '&': out.put("&amp;"); break;
        case '<': out.put("&lt;"); break;
        case '>': out.put("&gt;"); break;
        case '"': out.put("&quot;"); break;
        default: out.put(letter);
        }
    }
}

} // namespace

SvgWriter::SvgWriter(Sink sink, const Page& page) : sink_(std::move(sink)), page_(page) {
    const Vec2 outer = page.paper_mm.value_or(page.size);
    const std::string unit = page.paper_mm ? "mm" : "";
    out_.put(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")");
    attribute("width", number_text(outer.x) + unit);
    attribute("height", number_text(outer.y) + unit);
    attribute("viewBox", "0 0 " + number_text(page.size.x) + " " + number_text(page.size.y));
    out_.put(R"( stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">)").put('\n');
    if (page.background.alpha == 0) return;
    out_.put(R"(<rect width="100%" height="100%")");
    color_attribute("fill", page.background);
    out_.put("/>\n");
}

void SvgWriter::begin_group(const Paint& paint, std::string_view id) {
    out_.put("<g");
    if (!id.empty()) attribute("id", id);
    color_attribute("fill", paint.fill);
    color_attribute("stroke", paint.stroke);
    if (paint.stroke.alpha > 0) attribute("stroke-width", paint.width);
    if (paint.dash > 0) attribute("stroke-dasharray", paint.dash);
    out_.put(">\n");
}

void SvgWriter::end_group() {
    out_.put("</g>\n").flush_if_full(sink_);
}

void SvgWriter::path(std::span<const Vec2> points, bool closed) {
    if (points.empty()) return;
    out_.put("<path d=\"M");
    point(points.front());
    // A lone point is a line of no length, which its round ends show as a dot.
    for (const Vec2& next : points.subspan(points.size() > 1 ? 1 : 0)) {
        out_.put('L').flush_if_full(sink_);
        point(next);
    }
    out_.put(closed ? "Z\"/>\n" : "\"/>\n");
}

void SvgWriter::circle(Vec2 centre, double radius) {
    out_.put("<circle cx=\"").trimmed(centre.x, page_.decimals).put("\" cy=\"").trimmed(centre.y, page_.decimals);
    out_.put("\" r=\"").trimmed(radius, page_.decimals).put("\"/>\n").flush_if_full(sink_);
}

void SvgWriter::text(Vec2 at, std::string_view words, const Lettering& lettering) {
    const auto write = [&](Color fill, Color outline) {
        out_.put("<text");
        attribute("x", number_text(at.x, page_.decimals));
        attribute("y", number_text(at.y, page_.decimals));
        attribute("font-size", lettering.size);
        if (lettering.anchor != Anchor::start)
            attribute("text-anchor", lettering.anchor == Anchor::end ? "end" : "middle");
        color_attribute("fill", fill);
        color_attribute("stroke", outline);
        if (outline.alpha > 0) attribute("stroke-width", lettering.size / 4);
        put_escaped(out_.put('>'), words);
        out_.put("</text>\n").flush_if_full(sink_);
    };
    if (lettering.halo.alpha > 0) write(lettering.halo, lettering.halo);
    write(lettering.color, colors::transparent);
}

void SvgWriter::image(std::string_view file_bytes, std::string_view media_type, bool sharp_pixels) {
    out_.put("<image");
    attribute("width", page_.size.x);
    attribute("height", page_.size.y);
    if (sharp_pixels) out_.put(R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")");
    out_.put(R"( preserveAspectRatio="none" xlink:href="data:)")
        .put(media_type)
        .put(";base64,")
        .put(to_base64(file_bytes));
    out_.put("\"/>\n").flush_if_full(sink_);
}

void SvgWriter::finish() {
    out_.put("</svg>\n").flush(sink_);
}

void SvgWriter::attribute(std::string_view name, double value) {
    attribute(name, number_text(value, page_.decimals + 1));
}

void SvgWriter::attribute(std::string_view name, std::string_view value) {
    put_escaped(out_.put(' ').put(name).put("=\""), value);
    out_.put('"');
}

void SvgWriter::color_attribute(const std::string& name, Color color) {
    attribute(name, color.alpha == 0 ? "none" : hex_code(color));
    if (color.alpha > 0 && color.alpha < 255) attribute(name + "-opacity", number_text(color.alpha / 255.0, 3));
}

void SvgWriter::point(Vec2 at) {
    out_.trimmed(at.x, page_.decimals).put(' ').trimmed(at.y, page_.decimals);
}

} // namespace diorama
