#pragma once

#include "base/image.hpp"
#include "draw/font.hpp"
#include "formats/file_format.hpp"
#include "formats/svg_writer.hpp"
#include "geometry/box.hpp"

#include <variant>

namespace diorama {

/// A drawing that can become pixels or SVG: every preview is one. Later shapes cover earlier ones.
/// Coordinates are pixels, right and down from the top left corner, so the first pixel's centre is (0.5, 0.5).
class Figure {
public:
    Figure(int width, int height, Color background = colors::white);
    /// The size of `backdrop`, and drawn over it.
    explicit Figure(Image backdrop);

    [[nodiscard]] Vec2 size() const { return size_; }

    void line(std::vector<Vec2> points, Color color, double width = 1, double dash = 0);
    void polygon(std::vector<Vec2> corners, const Paint& paint);
    void rectangle(const Box2& box, const Paint& paint);
    void disc(Vec2 centre, double radius, const Paint& paint);
    /// The head grows with `width`.
    void arrow(Vec2 from, Vec2 to, Color color, double width = 1);
    /// `at` lies on the baseline. In pixels, letters beyond ASCII show as boxes.
    void label(Vec2 at, std::string_view words, const Lettering& lettering = {});

    /// In `Layout::rgb`.
    [[nodiscard]] Image render() const;

    /// SVG for `Format::svg`, else PNG. Returns the pixel hash of a PNG, for the report.
    std::optional<std::string> write(const Sink& sink, Format format) const;

    struct Path {
        std::vector<Vec2> points;
        bool closed = false;
        Paint paint;
    };
    struct Disc {
        Vec2 centre;
        double radius = 0;
        Paint paint;
    };
    struct Label {
        Vec2 at;
        std::string words;
        Lettering lettering;
    };

private:
    void write_svg(const Sink& sink) const;

    Vec2 size_;
    Color background_ = colors::white;
    std::optional<Image> backdrop_;
    std::vector<std::variant<Path, Disc, Label>> shapes_;
};

} // namespace diorama
