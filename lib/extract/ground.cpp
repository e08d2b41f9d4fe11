#include "extract/ground.hpp"

#include "extract/measures.hpp"
#include "vision/threshold.hpp"

#include <cstdlib>

namespace diorama::extract {
namespace {

struct Samples {
    std::vector<Color> all;
    std::vector<Color> middle; ///< Half as wide and half as high as the picture.
    std::vector<Color> rim;
};

Samples samples_of(const Image& image) {
    constexpr int reach = 15; // samples on each side of the centre
    Samples samples;
    for (int row = -reach; row <= reach; ++row)
        for (int column = -reach; column <= reach; ++column) {
            const Vec2 share = (Vec2(column, row) + (reach + 0.5)) / (2.0 * reach + 1);
            const Pixel at(share * Vec2(image.width, image.height));
            const Color color = samples.all.emplace_back(image.at(at.x, at.y));
            const int ring = std::max(std::abs(row), std::abs(column));
            if (2 * ring <= reach) samples.middle.push_back(color);
            if (ring == reach) samples.rim.push_back(color);
        }
    return samples;
}

Color median_color(const std::vector<Color>& colors) {
    const auto middle = [&](std::uint8_t Color::*channel) {
        std::vector<double> levels;
        levels.reserve(colors.size());
        for (const Color& color : colors) levels.push_back(color.*channel);
        return static_cast<std::uint8_t>(median(std::move(levels)));
    };
    return {middle(&Color::red), middle(&Color::green), middle(&Color::blue)};
}

template <class Test>
double share_of(const std::vector<Color>& colors, Test test) {
    return static_cast<double>(std::ranges::count_if(colors, test)) / static_cast<double>(colors.size());
}

bool shows_occupancy(const Samples& samples) {
    const auto is_unknown = [](Color color) { return color == Color{205, 205, 205}; };
    const auto is_free = [](Color color) { return lightness(color) > lightest_unknown; };
    constexpr double least_share_free = 0.025; // more than a thin white line on such a grey has
    return share_of(samples.rim, is_unknown) > 0.5 && share_of(samples.all, is_free) > least_share_free;
}

bool shows_grey_road(const Samples& samples, Color paper) {
    constexpr int least_chroma = 40;
    constexpr double least_share = 0.02;
    // Lamplight makes white paper as colourful as that, but only towards yellow.
    if (chroma(paper) < least_chroma || paper.red >= std::max(paper.green, paper.blue)) return false;
    const auto is_tarmac = [&](Color color) { return 3 * chroma(color) < chroma(paper) && lightness(color) < 200; };
    return share_of(samples.all, is_tarmac) > least_share;
}

bool shows_pale_ink(const Samples& samples) {
    constexpr double most_share = 0.05; // more is an area, not a line
    const double share =
        share_of(samples.all, [](Color color) { return chroma(color) > 128 && lightness(color) > 160; });
    return share > 0 && share < most_share;
}

} // namespace

Ground find_ground(const Image& image) {
    const Samples samples = samples_of(image);
    const Color middle = median_color(samples.middle);
    constexpr double palest_table = 0.85; // of the paper's lightness
    const auto level = static_cast<int>(palest_table * lightness(middle));
    constexpr double least_share_of_rim = 0.25;
    if (share_of(samples.rim, [&](Color color) { return lightness(color) < level; }) > least_share_of_rim)
        return {.paper = middle, .table_level = level};

    const Color paper = median_color(samples.all);
    return {.paper = paper,
            .has_grey_road = shows_grey_road(samples, paper),
            .has_pale_ink = shows_pale_ink(samples),
            .is_occupancy_map = shows_occupancy(samples)};
}

} // namespace diorama::extract
