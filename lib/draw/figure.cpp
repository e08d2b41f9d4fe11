#include "draw/figure.hpp"

#include "base/text/text.hpp"
#include "draw/painter.hpp"
#include "formats/image/png.hpp"

#include <utility>

namespace diorama {
namespace {

/// Writes shapes, with those of one paint that follow each other in one group.
class SvgShapes {
public:
    explicit SvgShapes(SvgWriter& svg) : svg_(svg) {}

    void operator()(const Figure::Path& path) {
        use(path.paint);
        svg_.path(path.points, path.closed);
    }
    void operator()(const Figure::Disc& disc) {
        use(disc.paint);
        svg_.circle(disc.centre, disc.radius);
    }
    void operator()(const Figure::Label& label) {
        end_group();
        svg_.text(label.at, label.words, label.lettering);
    }

    void use(const Paint& paint) {
        if (is_in_group_ && paint == paint_) return;
        end_group();
        svg_.begin_group(paint);
        paint_ = paint;
        is_in_group_ = true;
    }
    void end_group() {
        if (std::exchange(is_in_group_, false)) svg_.end_group();
    }

private:
    SvgWriter& svg_;
    Paint paint_;
    bool is_in_group_ = false;
};

} // namespace

Figure::Figure(int width, int height, Color background) : size_(width, height), background_(background) {}

Figure::Figure(Image backdrop) : size_(backdrop.width, backdrop.height), backdrop_(std::move(backdrop)) {}

void Figure::line(std::vector<Vec2> points, Color color, double width, double dash) {
    shapes_.emplace_back(Path{.points = std::move(points), .paint = {.stroke = color, .width = width, .dash = dash}});
}

void Figure::polygon(std::vector<Vec2> corners, const Paint& paint) {
    shapes_.emplace_back(Path{.points = std::move(corners), .closed = true, .paint = paint});
}

void Figure::rectangle(const Box2& box, const Paint& paint) {
    polygon({box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, paint);
}

void Figure::disc(Vec2 centre, double radius, const Paint& paint) {
    shapes_.emplace_back(Disc{centre, radius, paint});
}

void Figure::arrow(Vec2 from, Vec2 to, Color color, double width) {
    const Vec2 head = unit_or(to - from, Vec2{0}) * std::min(4 + 3 * width, glm::distance(from, to));
    const Vec2 barb = perpendicular(head) * 0.42;
    line({from, to - head}, color, width);
    polygon({to, to - head + barb, to - head - barb}, {.fill = color});
}

void Figure::label(Vec2 at, std::string_view words, const Lettering& lettering) {
    if (!words.empty()) shapes_.emplace_back(Label{at, printable(words), lettering});
}

Image Figure::render() const {
    Image paper = backdrop_.value_or(Image{});
    if (!backdrop_) {
        paper = Image::filled(static_cast<int>(size_.x), static_cast<int>(size_.y), Layout::palette1);
        paper.palette = {background_};
    }
    Image picture = to_rgb(std::move(paper));
    for (const auto& shape : shapes_) std::visit([&](const auto& one) { paint_shape(picture, one); }, shape);
    return picture;
}

std::optional<std::string> Figure::write(const Sink& sink, Format format) const {
    if (format == Format::svg) {
        write_svg(sink);
        return std::nullopt;
    }
    const Image picture = render();
    sink(encode_png(picture));
    return pixel_hash(picture);
}

void Figure::write_svg(const Sink& sink) const {
    SvgWriter svg(sink, {.size = size_, .background = background_});
    if (backdrop_) svg.image(encode_png(*backdrop_), "image/png", true);
    SvgShapes shapes(svg);
    for (const auto& shape : shapes_) std::visit(shapes, shape);
    shapes.end_group();
    svg.finish();
}

} // namespace diorama
