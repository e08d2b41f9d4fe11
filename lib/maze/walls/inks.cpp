#include "maze/walls/inks.hpp"

#include "base/dispatch.hpp"
#include "base/maths.hpp"
#include "geometry/vector.hpp"
#include "vision/matrix.hpp"
#include "vision/opencv.hpp"
#include "vision/threshold.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// Odd steps do not keep time with a lattice.
constexpr int samples_across = 41;

std::vector<Color> sample_colors(const Image& image) {
    const Pixel step = Pixel(image.width, image.height) / samples_across | 1;
    std::vector<Color> colors;
    for (int y = 0; y < image.height; y += step.y)
        for (int x = y % step.x; x < image.width; x += step.x) colors.push_back(image.at(x, y));
    return colors;
}

/// As `shaded`, but the upper five bits of each channel decide, and are judged only once.
template <class Shade>
Image shaded_by_table(const Image& image, Shade shade_of) {
    constexpr int levels = 32;
    std::vector<std::int16_t> shades(std::size_t{levels} * levels * levels, -1);
    return shaded(image, [&, table = shades.data()](Color color) {
        const auto level = [](int channel) { return static_cast<std::uint8_t>((channel >> 3) * 255 / (levels - 1)); };
        std::int16_t& shade = table[color.red >> 3 << 10 | color.green >> 3 << 5 | color.blue >> 3];
        if (shade < 0) shade = shade_of(Color{level(color.red), level(color.green), level(color.blue)});
        return static_cast<std::uint8_t>(shade);
    });
}

DIORAMA_FOR_EACH_PROCESSOR Bitmap pixels_off(const Image& image, Blends blends, float least_squared) {
    const auto shade_of = [=](Color color) {
        return static_cast<std::uint8_t>(blends.distance_squared(color) > least_squared ? 0 : 255);
    };
    return at_or_below(shaded(image, shade_of), 0);
}

} // namespace

Color median_color(std::vector<Color> colors) {
    Color median;
    for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
        std::ranges::nth_element(colors, colors.begin() + std::ssize(colors) / 2, {}, channel);
        if (!colors.empty()) median.*channel = colors[colors.size() / 2].*channel;
    }
    return median;
}

Vec3 difference(Color a, Color b) {
    return {a.red - b.red, a.green - b.green, a.blue - b.blue};
}

Inks::Inks(const Image& image, const Bitmap& ink, WallTone tone) {
    constexpr int rows = 15;
    constexpr int reach = 2;
    const auto paleness = [&](Color color) { return tone == WallTone::dark ? lightness(color) : -lightness(color); };
    std::vector<Color> walls;
    std::vector<Color> papers;
    for (int y = image.height / (2 * rows); y < image.height; y += image.height / rows | 1) {
        int last_end = 0;
        ink.for_each_run(y, 0, image.width, [&](int begin, int end) {
            if (last_end > 0) papers.push_back(image.at((last_end + begin) / 2, y));
            last_end = end;
            const int middle = (begin + end) / 2;
            Color& core = walls.emplace_back(image.at(middle, y));
            for (int x = std::max(middle - reach, begin); x < std::min(middle + reach, end); ++x)
                core = std::ranges::min(core, image.at(x, y), {}, paleness);
        });
    }
    wall_ = median_color(std::move(walls));
    const Color paper = median_color(std::move(papers));
    const Vec3 contrast = difference(wall_, paper);
    blends_ = {paper, contrast / (length_squared(contrast) + 1)};
    // JPEG smears the colour of walls and paper over their edges.
    const double least_share = are_colored() ? 0.25 : 0.1;
    constexpr double least_levels = 24; // JPEG leaves nearly that beside an edge
    least_squared_ =
        static_cast<float>(maths::square(std::max(least_share, least_levels / (glm::length(contrast) + 1))));
    const std::vector<Color> colors = sample_colors(image);
    has_others_ =
        30 * std::ranges::count_if(colors, [&](Color color) { return is_other_color(color); }) > std::ssize(colors);
}

bool Inks::are_colored() const {
    constexpr int least_chroma = 60;
    return std::max(chroma(wall_), chroma(blends_.paper)) > least_chroma;
}

bool Inks::is_other_color(Color color) const {
    return blends_.distance_squared(color) > least_squared_;
}

Image Inks::shaded(const Image& image, OtherColors other_colors) const {
    const double weight = other_colors == OtherColors::wall ? 2 : -3;
    return shaded_by_table(image, [&](Color color) {
        const double share = blends_.share_of_wall(color) + weight * std::sqrt(blends_.distance_squared(color));
        return static_cast<std::uint8_t>(std::clamp(255 - 230 * share, 0.0, 255.0));
    });
}

Bitmap Inks::other_colored_pixels(const Image& image) const {
    return pixels_off(image, blends_, least_squared_);
}

Image lines_alone(const Image& image, WallTone tone, int width_px) {
    constexpr int least_room = 90; // levels; with less, JPEG would leave lines of its own
    Image lines = to_rgb(image);
    const cv::Mat pixels = as_matrix(lines);
    if (tone == WallTone::light) cv::bitwise_not(pixels, pixels);
    cv::Mat fills;
    cv::morphologyEx(pixels, fills, cv::MORPH_CLOSE, cv::Mat::ones(width_px | 1, width_px | 1, CV_8UC1));
    cv::divide(fills - pixels, cv::max(fills, cv::Scalar::all(least_room)), pixels, 255);
    return shaded(lines, [](Color color) { return static_cast<std::uint8_t>(255 - brightest(color)); });
}

bool has_much_color(const Image& image) {
    constexpr int least_chroma = 30;
    if (image.layout == Layout::grey || image.layout == Layout::palette1) return false;
    const std::vector<Color> colors = sample_colors(image);
    return 30 * std::ranges::count_if(colors, [](Color color) { return chroma(color) > least_chroma; }) >
           std::ssize(colors);
}

Image on_contrasting_paper(Image image) {
    if (!has_transparency(image)) return on_paper(std::move(image));
    std::vector<Color> drawn = sample_colors(image);
    const std::size_t clear = std::erase_if(drawn, [](Color color) { return color.alpha < 128; });
    const auto pale = std::ranges::count_if(drawn, [](Color color) { return darkest(color) > 200; });
    // White lines that leave most of the picture clear may have marks beside them.
    const double least_pale = clear > 2 * drawn.size() ? 0.75 : 0.95;
    const bool is_white =
        3 * clear > drawn.size() && static_cast<double>(pale) > least_pale * static_cast<double>(drawn.size());
    return on_paper(std::move(image), is_white ? colors::black : colors::white);
}

} // namespace diorama::maze
