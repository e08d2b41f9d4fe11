#include "extract/ink.hpp"

#include "extract/measures.hpp"
#include "vision/threshold.hpp"

#include <cstdlib>

namespace diorama::extract {
namespace {

Color paper_color(const Image& image) {
    constexpr int samples_a_side = 15;
    std::vector<Color> samples;
    for (int row = 0; row < samples_a_side; ++row)
        for (int column = 0; column < samples_a_side; ++column)
            samples.push_back(image.at(column * image.width / samples_a_side, row * image.height / samples_a_side));
    const auto middle = [&](std::uint8_t Color::*channel) {
        std::vector<double> levels;
        levels.reserve(samples.size());
        for (const Color& color : samples) levels.push_back(color.*channel);
        return static_cast<std::uint8_t>(median(levels));
    };
    return {middle(&Color::red), middle(&Color::green), middle(&Color::blue)};
}

/// White where the picture has the colour of its paper, and darker the more it differs.
Image unlikeness(const Image& image, Color paper) {
    Image grey = Image::filled(image.width, image.height, Layout::grey);
    std::vector<Color> row(static_cast<std::size_t>(image.width));
    for (int y = 0; y < image.height; ++y) {
        image.read_row(y, row.data());
        std::ranges::transform(row, grey.row(y), [&](Color color) {
            return ~std::max({std::abs(color.red - paper.red), std::abs(color.green - paper.green),
                              std::abs(color.blue - paper.blue)});
        });
    }
    return grey;
}

Ink dark_ink(Image grey) {
    constexpr double least_contrast = 16;
    constexpr double grain_deviations = 4;
    grey = even_out_lighting(std::move(grey));
    const Tones tones = find_tones(grey);
    const bool is_blank = tones.contrast() < std::max(least_contrast, grain_deviations * tones.light_spread);
    Bitmap mask = is_blank ? Bitmap(grey.width, grey.height) : at_or_below(grey, tones.middle());
    return {std::move(grey), std::move(mask)};
}

} // namespace

Ink find_ink(const Image& image) {
    // On grass or water, a road differs more in colour than in lightness.
    constexpr int vivid = 80;
    const Color paper = paper_color(image);
    const auto [least, most] = std::minmax({paper.red, paper.green, paper.blue});
    if (most - least >= vivid) return dark_ink(unlikeness(image, paper));

    // Paper near white or black leaves no doubt, and is most of any drawing.
    constexpr int extreme = 24;
    Image grey = to_grey(image);
    const bool is_light = most < extreme || (least <= 255 - extreme && has_light_ink(grey));
    return dark_ink(is_light ? invert_grey(std::move(grey)) : std::move(grey));
}

} // namespace diorama::extract
