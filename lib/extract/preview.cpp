#include "extract/preview.hpp"

#include "extract/ink.hpp"
#include "extract/measures.hpp"
#include "extract/surface.hpp"
#include "geometry/crossings.hpp"
#include "geometry/polyline.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

constexpr Color course_color{20, 110, 200};
constexpr Color doubt_color{255, 130, 0};
constexpr Color crossing_color{130, 60, 190};
constexpr Color number_color{20, 20, 20};
constexpr std::array<Color, 4> hue_colors{{{0, 40, 255}, {0, 150, 60}, {225, 20, 20}, {230, 0, 200}}};

Color color_of(Hue hue) {
    return hue_colors.at(static_cast<std::size_t>(hue));
}

/// A figure over a pale copy of the drawing, enlarged if that is small, with a strip below for the legend.
class Sheet {
public:
    Sheet(const Image& grey, const Bitmap& highlight)
        : zoom_(std::max(least_side / std::max(grey.width, grey.height), 1)),
          pen_(std::max(zoom_ * std::max(grey.width, grey.height) / 1200.0, 1.0)), figure_(backdrop(grey, highlight)) {}

    [[nodiscard]] Figure& figure() { return figure_; }
    /// The size of a thin line; all else is measured in it.
    [[nodiscard]] double pen() const { return pen_; }
    [[nodiscard]] Vec2 place(Vec2 pixel) const { return (pixel + 0.5) * static_cast<double>(zoom_) + margin(); }
    [[nodiscard]] Lettering lettering(Color color) const { return {color, 12 * pen_, Anchor::middle, colors::white}; }

    void dot(Vec2 at, double radius, Color color) { figure_.disc(at, radius * pen_, {color, colors::white, pen_}); }

    void legend(const std::string& words, Color color) {
        figure_.label({legend_end_ + margin(), figure_.size().y - 9 * pen_}, words, {color, 12 * pen_});
        legend_end_ += label_width(words, 12 * pen_) + 18 * pen_;
    }

private:
    static constexpr int least_side = 1200;

    [[nodiscard]] double margin() const { return std::round(20 * pen_); }

    [[nodiscard]] Image backdrop(const Image& grey, const Bitmap& highlight) const {
        const auto border = static_cast<int>(margin());
        const int room_for_legend = 32 * border;
        Image pale = Image::filled(std::max(zoom_ * grey.width + 2 * border, room_for_legend),
                                   zoom_ * grey.height + 3 * border, Layout::grey, 255);
        for (int y = 0; y < zoom_ * grey.height; ++y) {
            const std::uint8_t* const from = grey.row(y / zoom_);
            std::uint8_t* const to = pale.row(y + border) + border;
            for (int x = 0; x < zoom_ * grey.width; ++x)
                to[x] = highlight.test(Pixel(x, y) / zoom_)
                            ? 0
                            : static_cast<std::uint8_t>(255 - (255 - from[x / zoom_]) / 4);
        }
        return pale;
    }

    int zoom_;
    double pen_;
    double legend_end_ = 0;
    Figure figure_;
};

void draw_course(Sheet& sheet, const std::vector<Vec2>& points, const Reading& reading) {
    for (const std::size_t link : reading.doubtful_links)
        sheet.figure().line({points[link], points[(link + 1) % points.size()]}, doubt_color, 8 * sheet.pen());
    std::vector<Vec2> path = points;
    if (reading.line.closed) path.push_back(points[0]);
    sheet.figure().line(path, course_color, 1.5 * sheet.pen());

    const double arrow_length = 12 * sheet.pen();
    const double arrow_gap = 120 * sheet.pen();
    double since_arrow = arrow_gap;
    for (std::size_t link = 0; link + 1 < path.size(); ++link) {
        const double length = glm::distance(path[link], path[link + 1]);
        since_arrow += length;
        if (since_arrow < (length > 2 * arrow_length ? arrow_gap : 2 * arrow_gap)) continue;
        const Vec2 middle = (path[link] + path[link + 1]) / 2.0;
        const Vec2 half = direction(path[link], path[link + 1]) * arrow_length / 2.0;
        sheet.figure().arrow(middle - half, middle + half, course_color, 2 * sheet.pen());
        since_arrow = 0;
    }
}

/// The round numbers have first call on the room; a number that would cover a point or another number is left out.
void number_points(Sheet& sheet, const std::vector<Vec2>& points, bool closed) {
    const Lettering lettering = sheet.lettering(number_color);
    Bitmap taken(static_cast<int>(sheet.figure().size().x), static_cast<int>(sheet.figure().size().y));
    for (const Vec2 point : points) taken.fill(point - 2 * sheet.pen(), point + 2 * sheet.pen(), true);
    const auto try_number = [&](std::size_t index, Vec2 aside) {
        const std::string words = std::to_string(index);
        const Vec2 half(label_width(words, lettering.size) / 2 + sheet.pen(), lettering.size / 2);
        const Vec2 centre = points[index] + aside * (glm::dot(glm::abs(aside), half) + 5 * sheet.pen());
        const Pixel low(centre - half);
        const Pixel high(centre + half);
        if (!taken.contains(low) || !taken.contains(high)) return false;
        for (int y = low.y; y <= high.y; ++y)
            if (taken.find(low.x, y, true) <= high.x) return false;
        taken.fill(low, high, true);
        sheet.figure().label(centre + Vec2(0, lettering.size / 3), words, lettering);
        return true;
    };
    std::vector<bool> tried(points.size());
    for (const std::size_t step : {100U, 10U, 5U, 1U})
        for (std::size_t index = 0; index < points.size(); index += step) {
            if (tried[index]) continue;
            tried[index] = true;
            const Vec2 aside = perpendicular(tangent_at(points, closed, index));
            if (!try_number(index, -aside)) try_number(index, aside);
        }
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace

Figure preview(const Image& drawing, const Reading& reading) {
    Sheet sheet(find_ink(drawing).grey, {});
    std::vector<Vec2> points;
    points.reserve(reading.line.points.size());
    for (const Vec2 pixel : reading.line.points) points.push_back(sheet.place(pixel));
    const bool closed = reading.line.closed;
    draw_course(sheet, points, reading);
    const std::vector<Crossing> crossings = self_crossings(points, closed);
    for (const Crossing& crossing : crossings)
        sheet.figure().disc(crossing.position, 10 * sheet.pen(), {.stroke = crossing_color, .width = 2 * sheet.pen()});
    for (const Vec2 guide : reading.guides) sheet.dot(sheet.place(guide), 3, color_of(Hue::magenta));
    for (const Vec2 point : points) sheet.dot(point, 3, color_of(Hue::green));
    if (!closed) sheet.dot(points.back(), 5.5, color_of(Hue::red));
    sheet.dot(points.front(), 5.5, color_of(Hue::blue));
    number_points(sheet, points, closed);

    sheet.legend(fmt::format("{} of {}", closed ? "Loop" : "Open course", counted(points.size(), "point")),
                 course_color);
    sheet.legend(counted(crossings.size(), "crossing"), crossing_color);
    if (!reading.guides.empty()) sheet.legend(counted(reading.guides.size(), "guide"), color_of(Hue::magenta));
    if (!reading.doubtful_links.empty())
        sheet.legend(counted(reading.doubtful_links.size(), "doubtful link"), doubt_color);
    return std::move(sheet.figure());
}

Figure preview_of_failure(const Image& drawing) {
    const std::vector<Dot> dots = find_dots(drawing);
    const Surface surface = find_surface(find_ink(drawing), dots);
    Sheet sheet(surface.grey, surface.mask);
    for (const Dot& dot : dots) sheet.dot(sheet.place(dot.centre), 4, color_of(dot.hue));
    sheet.legend(fmt::format("No course. Black was taken for road; {} seen", counted(dots.size(), "coloured dot")),
                 color_of(Hue::red));
    return std::move(sheet.figure());
}

} // namespace diorama::extract
