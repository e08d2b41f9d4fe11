#pragma once

#include "base/color.hpp"
#include "base/text/text_buffer.hpp"
#include "geometry/vector.hpp"

#include <optional>
#include <span>

namespace diorama {

/// How shapes are painted. Lines have round ends and joins.
struct Paint {
    Color fill = colors::transparent;
    Color stroke = colors::transparent;
    double width = 1;
    double dash = 0; ///< The length of each dash and of each gap; 0 for a solid line.

    bool operator==(const Paint&) const = default;
};

/// Which part of a label lies at its position.
enum class Anchor { start, middle, end };

struct Lettering {
    Color color = colors::black;
    double size = 12; ///< The font size: capitals are 0.7 of it high, and a letter about 0.6 wide.
    Anchor anchor = Anchor::start;
    Color halo = colors::transparent; ///< An outline that keeps the label legible on any ground.
};

/// Streams an SVG file. Coordinates run right and down from the top left corner. Text is always escaped.
class SvgWriter {
public:
    struct Page {
        Vec2 size;
        std::optional<Vec2> paper_mm; ///< The size in print; without it a unit is a pixel.
        Color background = colors::transparent;
        int decimals = 2;
    };

    SvgWriter(Sink sink, const Page& page);

    /// Shapes take their paint from the group that they lie in.
    void begin_group(const Paint& paint, std::string_view id = {});
    void end_group();

    /// A polyline or a polygon, as an element of its own.
    void path(std::span<const Vec2> points, bool closed = false);
    void circle(Vec2 centre, double radius);
    /// `at` lies on the baseline.
    void text(Vec2 at, std::string_view words, const Lettering& lettering);
    /// Embeds a PNG or JPEG file over the whole page.
    void image(std::string_view file_bytes, std::string_view media_type, bool sharp_pixels = false);

    /// Closes the document. Nothing may follow.
    void finish();

private:
    void attribute(std::string_view name, double value);
    void attribute(std::string_view name, std::string_view value);
    void color_attribute(const std::string& name, Color color);
    void point(Vec2 at);

    Sink sink_;
    Page page_;
    TextBuffer out_;
};

} // namespace diorama
