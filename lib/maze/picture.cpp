#include "maze/picture.hpp"

#include "maze/centering.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace diorama::maze {
namespace {

/// Narrower corridors have no middle to speak of.
constexpr double narrowest_centered_px = 2.5;

/// A picture is seen whole at about this many pixels across.
constexpr int screen_px = 800;

bool is_centered(const Solution& solution, PathStyle style) {
    return style == PathStyle::centered && solution.plan.corridor_px >= narrowest_centered_px;
}

/// The first of some strong colours that little in the picture resembles.
Color contrasting_color(const Image& picture) {
    constexpr std::array choices{Color{230, 0, 160}, Color{20, 100, 255}, Color{255, 150, 0}, Color{0, 200, 200}};
    constexpr int samples_across = 61;
    constexpr double alike = 125; // as a distance in RGB
    const auto rivals = [&](Color choice) {
        int count = 0;
        for (int y = 0; y < picture.height; y += picture.height / samples_across + 1)
            for (int x = 0; x < picture.width; x += picture.width / samples_across + 1) {
                const Color seen = picture.at(x, y);
                const Vec3 gap(seen.red - choice.red, seen.green - choice.green, seen.blue - choice.blue);
                const int chroma =
                    std::max({seen.red, seen.green, seen.blue}) - std::min({seen.red, seen.green, seen.blue});
                count += glm::length(gap) < alike && chroma > alike / 2 ? 1 : 0;
            }
        return count / samples_across; // a mark or two are no rivals
    };
    return std::ranges::min(choices, {}, rivals);
}

/// Lays translucent colours on a picture. A 1-bit one takes 4 bits a pixel rather than 24, which keeps vast mazes
/// quick.
class Glaze {
public:
    explicit Glaze(Image picture)
        : picture_(picture.layout == Layout::palette1 ? with_room_for_glazes(picture) : to_rgb(std::move(picture))) {}

    /// At most seven times.
    void dip(Color color) {
        color_ = color;
        if (!picture_.has_palette()) return;
        for (const std::size_t ground : {0, 1}) picture_.palette.push_back(paint_over(picture_.palette[ground], color));
    }

    void paint(Pixel at) {
        std::uint8_t* const row = picture_.row(at.y);
        if (picture_.has_palette()) {
            const int shift = at.x % 2 == 0 ? 4 : 0;
            const auto glazed = static_cast<int>(picture_.palette.size()) - 2; // the lowest bit stays the ground's
            row[at.x / 2] = static_cast<std::uint8_t>((row[at.x / 2] & ~(0b1110 << shift)) | glazed << shift);
            return;
        }
        std::uint8_t* const pixel = row + std::ptrdiff_t{3} * at.x;
        const Color mixed = paint_over({pixel[0], pixel[1], pixel[2]}, color_);
        std::memcpy(pixel, &mixed, 3);
    }

    void paint_all(const Bitmap& pixels) {
        for (int y = 0; y < pixels.height(); ++y)
            for (int x = pixels.find(0, y, true); x < pixels.width(); x = pixels.find(x, y, true))
                for (const int end = pixels.find(x, y, false); x < end; ++x) paint({x, y});
    }

    void paint_disc(Pixel centre, int radius) {
        const Pixel low = glm::max(centre - radius, 0);
        const Pixel high = glm::min(centre + radius, Pixel(picture_.width, picture_.height) - 1);
        for (int y = low.y; y <= high.y; ++y)
            for (int x = low.x; x <= high.x; ++x)
                if (distance_between({x, y}, centre) <= radius) paint({x, y});
    }

    [[nodiscard]] Image finish() && { return std::move(picture_); }

private:
    static Image with_room_for_glazes(const Image& packed) {
        std::array<std::array<std::uint8_t, 4>, 256> widened{};
        for (std::size_t byte = 0; byte < widened.size(); ++byte)
            for (std::size_t pair = 0; pair < 4; ++pair)
                widened[byte][pair] =
                    static_cast<std::uint8_t>((byte >> (7 - 2 * pair) & 1) << 4 | (byte >> (6 - 2 * pair) & 1));
        Image wide = Image::filled(packed.width, packed.height, Layout::palette4);
        wide.palette = packed.palette;
        const std::size_t whole = wide.row_bytes() / 4;
        for (int y = 0; y < packed.height; ++y) {
            const std::uint8_t* const in = packed.row(y);
            std::uint8_t* const out = wide.row(y);
            for (std::size_t index = 0; index < whole; ++index)
                std::memcpy(out + 4 * index, widened[in[index]].data(), 4);
            if (wide.row_bytes() % 4 != 0)
                std::memcpy(out + 4 * whole, widened[in[whole]].data(), wide.row_bytes() % 4);
        }
        return wide;
    }

    Image picture_;
    Color color_;
};

} // namespace

std::vector<Vec2> route_line(const Solution& solution, PathStyle style) {
    if (!is_centered(solution, style)) return exact_line(solution.path);
    return centered_line(solution.path, solution.plan.walls, solution.plan.corridor_px);
}

Figure route_figure(Image picture, int zoom, const Solution& solution, std::vector<Vec2> line, const Style& style) {
    const double corridor_px = solution.plan.corridor_px * zoom;
    const double screen_pixel = static_cast<double>(std::max(picture.width, picture.height)) / screen_px;
    // A third of a corridor, more where that would be hard to see, less in a hall; but never over the walls.
    const double suited = std::clamp(corridor_px / 3, 2.2 * screen_pixel, std::max(10 * screen_pixel, 3.0));
    const double width =
        style.line_width_px.value_or(std::min(std::max(suited, 2.0), std::max(0.7 * corridor_px, 1.0)));
    const Color color = style.color.value_or(contrasting_color(picture));

    for (Vec2& point : line) point = (point + 0.5) * static_cast<double>(zoom);
    const std::array ends{std::pair(line.front(), start_color), std::pair(line.back(), goal_color)};
    Figure figure(std::move(picture));
    figure.line(std::move(line), color, width);
    const double radius = std::max(1.25 * width, 6 * screen_pixel);
    for (const auto& [at, fill] : ends)
        figure.disc(at, radius, {.fill = fill, .stroke = colors::white, .width = radius / 5});
    return figure;
}

bool is_pixel_exact(const Solution& solution, const Style& style) {
    return !is_centered(solution, style.path) && !style.line_width_px;
}

Image paint_route(Image picture, const Solution& solution, const Style& style) {
    constexpr std::uint8_t tint = 150;
    const Path& path = solution.path;
    const Color color = style.color.value_or(contrasting_color(picture));
    const int side = std::max(picture.width, picture.height);
    const int halo_px = side / screen_px;
    const int end_px = side > screen_px / 4 ? side / 100 : 0;

    Glaze glaze(std::move(picture));
    if (halo_px > 0) {
        glaze.dip(color.with_alpha(tint));
        glaze.paint_all(band_along(path, halo_px, solution.plan.floor));
    }
    const std::array ends{std::pair(path.front(), start_color), std::pair(path.back(), goal_color)};
    for (const auto& [at, end_color] : ends) {
        glaze.dip(end_color.with_alpha(tint));
        glaze.paint_disc(at, end_px);
    }
    glaze.dip(color);
    for (const Pixel at : path) glaze.paint(at);
    for (const auto& [at, end_color] : ends) {
        glaze.dip(end_color);
        glaze.paint(at);
    }
    return std::move(glaze).finish();
}

int comfortable_zoom(const Bitmap& maze) {
    constexpr int largest_cell_px = 40;
    return std::clamp(screen_px / std::max(maze.width(), maze.height()), 1, largest_cell_px);
}

Image layered_picture(Color ground, const std::vector<Layer>& layers, int zoom) {
    const Bitmap& first = layers.front().pixels;
    Image picture = Image::filled(first.width() * zoom, first.height() * zoom, Layout::palette8);
    picture.palette = {ground};
    for (const auto& [pixels, color] : layers) {
        const auto index = static_cast<std::uint8_t>(picture.palette.size());
        picture.palette.push_back(color);
        for (int y = 0; y < picture.height; ++y) {
            std::uint8_t* const row = picture.row(y);
            for (int x = pixels.find(0, y / zoom, true); x < pixels.width();) {
                const int end = pixels.find(x, y / zoom, false);
                std::fill(row + std::ptrdiff_t{x} * zoom, row + std::ptrdiff_t{end} * zoom, index);
                x = pixels.find(end, y / zoom, true);
            }
        }
    }
    return picture;
}

} // namespace diorama::maze
