#include "draw/painter.hpp"

#include "base/maths.hpp"
#include "draw/coverage.hpp"
#include "draw/fill.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>

namespace diorama {
namespace {

using Polyline = std::vector<Vec2>;

/// A coverage plane over just the part of the picture that one shape touches, so that a translucent shape is laid on
/// once however its strokes overlap.
class Stencil {
public:
    Stencil(Image& picture, const Box2& bounds) : picture_(picture) {
        const Vec2 whole{picture.width, picture.height};
        if (!bounds.overlaps({{0, 0}, whole})) return;
        corner_ = glm::floor(glm::max(bounds.low, Vec2{0}));
        const glm::ivec2 size(glm::ceil(glm::min(bounds.high, whole)) - corner_);
        plane_ = Image::filled(size.x, size.y, Layout::grey);
    }

    void stroke(const Polyline& points, double width) {
        if (plane_.bytes.empty()) return;
        for (std::size_t i = points.size() > 1 ? 1 : 0; i < points.size(); ++i)
            cover_line(plane_, points[i > 0 ? i - 1 : 0] - corner_, points[i] - corner_, {.width_px = width});
    }

    void fill(Polyline corners) {
        for (Vec2& corner : corners) corner -= corner_;
        cover_polygon(plane_, corners);
    }

    void apply(Color ink) {
        const glm::ivec2 corner(corner_);
        for (int y = 0; y < plane_.height; ++y) {
            const std::uint8_t* const coverage = plane_.row(y);
            std::uint8_t* const row = picture_.row(corner.y + y) + 3 * corner.x;
            for (int x = 0; x < plane_.width; ++x) {
                if (coverage[x] == 0) continue;
                const int opacity = coverage[x] * ink.alpha;
                blend(row[3 * x], ink.red, opacity);
                blend(row[3 * x + 1], ink.green, opacity);
                blend(row[3 * x + 2], ink.blue, opacity);
            }
        }
    }

private:
    static void blend(std::uint8_t& paper, int ink, int opacity) {
        constexpr int opaque = 255 * 255;
        paper = static_cast<std::uint8_t>((ink * opacity + paper * (opaque - opacity) + opaque / 2) / opaque);
    }

    Image& picture_;
    Vec2 corner_{0};
    Image plane_;
};

void paint_strokes(Image& picture, const std::vector<Polyline>& strokes, Color ink, double width) {
    if (ink.alpha == 0) return;
    Box2 bounds;
    for (const Polyline& stroke : strokes) bounds.add(bounds_of(stroke));
    Stencil stencil(picture, bounds.grown(width / 2 + 1));
    for (const Polyline& stroke : strokes) stencil.stroke(stroke, width);
    stencil.apply(ink);
}

std::vector<Polyline> dashes_of(const Polyline& points, double dash) {
    constexpr double most_dashes = 1e5; // a line this long lies mostly outside any picture
    const std::vector<double> distances = distances_along(points, false);
    if (dash <= 0 || distances.back() > dash * most_dashes) return {points};
    std::vector<Polyline> dashes(static_cast<std::size_t>(distances.back() / (2 * dash)) + 1);
    for (std::size_t i = 0; i < dashes.size(); ++i) {
        for (const double share : {0.0, 0.5, 1.0})
            dashes[i].push_back(point_along(points, distances, (2 * static_cast<double>(i) + share) * dash));
    }
    return dashes;
}

} // namespace

void paint_shape(Image& picture, const Figure::Path& path) {
    if (path.points.empty()) return;
    if (path.paint.fill.alpha > 0) {
        Stencil stencil(picture, bounds_of(path.points));
        stencil.fill(path.points);
        stencil.apply(path.paint.fill);
    }
    Polyline outline = path.points;
    if (path.closed) outline.push_back(outline.front());
    paint_strokes(picture, dashes_of(outline, path.paint.dash), path.paint.stroke, path.paint.width);
}

void paint_shape(Image& picture, const Figure::Disc& disc) {
    paint_strokes(picture, {{disc.centre}}, disc.paint.fill, 2 * disc.radius);
    if (disc.paint.stroke.alpha == 0) return;
    // Enough sides to stay within a twentieth of a pixel of the circle.
    Polyline rim(static_cast<std::size_t>(std::clamp(10 * std::sqrt(disc.radius), 8.0, 1000.0)));
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const auto [sine, cosine] =
            maths::sin_cos(2 * maths::pi * static_cast<double>(i) / static_cast<double>(rim.size()));
        rim[i] = disc.centre + disc.radius * Vec2{cosine, sine};
    }
    Paint outline = disc.paint;
    outline.fill = colors::transparent;
    paint_shape(picture, Figure::Path{.points = rim, .closed = true, .paint = outline});
}

void paint_shape(Image& picture, const Figure::Label& label) {
    const auto& [color, size, anchor, halo] = label.lettering;
    const double share_before = anchor == Anchor::start ? 0 : anchor == Anchor::middle ? 0.5 : 1;
    const Vec2 start = label.at - Vec2{share_before * label_width(label.words, size), 0};
    const std::vector<Polyline> strokes = label_strokes(label.words, start, size);
    const double pen = std::max(1.0, size / 10);
    paint_strokes(picture, strokes, halo, pen + size / 4);
    paint_strokes(picture, strokes, color, pen);
}

} // namespace diorama
