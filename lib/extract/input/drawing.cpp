#include "extract/input/drawing.hpp"

#include "base/dispatch.hpp"
#include "vision/threshold.hpp"

namespace diorama::extract {
namespace {

/// Colours from all over the picture, but not from edges, where two are mixed.
std::vector<Color> flat_colors(const Image& image) {
    constexpr int samples_across = 100;
    constexpr int most_grain = 24;
    std::vector<Color> colors{image.at(0, 0)};
    for (int y = 0; y + 1 < image.height; y += image.height / samples_across | 1)
        for (int x = y % 7; x + 1 < image.width; x += image.width / samples_across | 1)
            if (const Color color = image.at(x, y); difference(color, image.at(x + 1, y)) <= most_grain &&
                                                    difference(color, image.at(x, y + 1)) <= most_grain)
                colors.push_back(color);
    return colors;
}

Color best_backdrop(const Image& image) {
    constexpr int plain_to_see = 40;
    const std::vector<Color> colors = flat_colors(image);
    const auto visibility = [&](Color backdrop) {
        int sum = 0;
        for (const Color color : colors)
            sum += std::min(difference(paint_over(backdrop, color), backdrop), plain_to_see);
        return sum;
    };
    return std::ranges::max({colors::white, colors::black, Color{200, 200, 200}, Color{128, 128, 128}}, {}, visibility);
}

/// Takes the commonest colour out of `colors`, with those that are like it.
Color take_commonest(std::vector<Color>& colors) {
    constexpr int alike = 20;
    const auto bin_of = [](Color color) { return color.red / 16 * 256 + color.green / 16 * 16 + color.blue / 16; };
    std::vector<int> counts(4096);
    for (const Color color : colors) ++counts[bin_of(color)];
    const auto fullest = std::ranges::max_element(counts) - counts.begin();
    std::vector<Color> in_bin = colors;
    std::erase_if(in_bin, [&](Color color) { return bin_of(color) != fullest; });
    const Color commonest = median_color(in_bin);
    std::erase_if(colors, [&](Color color) { return difference(color, commonest) <= alike; });
    return commonest;
}

DIORAMA_FOR_EACH_PROCESSOR void write_differences(const std::uint8_t* __restrict rgb, std::size_t count, Color color,
                                                  std::uint8_t* __restrict out) {
    const auto apart = [](std::uint8_t a, std::uint8_t b) -> std::uint8_t { return std::max(a, b) - std::min(a, b); };
    for (std::size_t index = 0; index < count; ++index, rgb += 3)
        out[index] =
            std::max(std::max(apart(rgb[0], color.red), apart(rgb[1], color.green)), apart(rgb[2], color.blue));
}

} // namespace

Drawing drawing_of(Image image) {
    constexpr std::size_t most_materials = 4;
    constexpr std::size_t fewest_samples = 8;
    const bool is_transparent = has_transparency(image);
    const Color backdrop = is_transparent ? best_backdrop(image) : colors::white;
    Drawing drawing{.image = on_paper(std::move(image), backdrop)};
    std::vector<Color> colors = flat_colors(drawing.image);
    const auto is_map_grey = [&](Color color) {
        const int level = lightness(color);
        return chroma(color) < least_contrast &&
               (level < 20 || level > 245 || std::abs(level - lightness(drawing.paper)) < 4 ||
                std::abs(level - 205) < 4);
    };
    const std::vector<Color> all = colors;
    drawing.paper = take_commonest(colors);
    drawing.has_map_greys = !is_transparent && share_of(all, is_map_grey) > 0.97;
    while (drawing.materials.size() < most_materials && !colors.empty()) {
        const std::size_t before = colors.size();
        const Color material = take_commonest(colors);
        if (before - colors.size() < fewest_samples) break;
        drawing.materials.push_back(material);
    }
    drawing.ink = cut_ink(invert_grey(difference_from(drawing.image, drawing.paper)));
    return drawing;
}

Image difference_from(const Image& image, Color color) {
    if (image.has_palette()) return shaded(image, [color](Color pixel) { return difference(pixel, color); });
    Image grey = Image::filled(image.width, image.height, Layout::grey);
    if (image.layout == Layout::rgb) {
        write_differences(image.bytes.data(), grey.bytes.size(), color, grey.bytes.data());
    } else {
        std::ranges::transform(image.bytes, grey.bytes.begin(), [level = color.red](std::uint8_t own) {
            return static_cast<std::uint8_t>(std::max(own, level) - std::min(own, level));
        });
    }
    return grey;
}

Surface cut_at(Image shade, double level) {
    Bitmap mask = at_or_below(shade, static_cast<int>(level));
    return {std::move(mask), std::make_shared<const Image>(std::move(shade))};
}

Surface cut_ink(Image shade, double margin) {
    const Tones tones = find_tones(shade, margin);
    return cut_at(std::move(shade), std::min<double>(tones.middle(), tones.light - least_contrast));
}

Color color_at(const Image& image, Vec2 at) {
    const Pixel pixel(glm::clamp(at + 0.5, Vec2(0), Vec2(image.width - 1, image.height - 1)));
    return image.at(pixel.x, pixel.y);
}

double share_covered(const Bitmap& mask, Vec2 from, Vec2 to) {
    constexpr int samples = 16;
    double covered = 0;
    for (int sample = 0; sample < samples; ++sample)
        covered += covers(mask, glm::mix(from, to, (sample + 0.5) / samples)) ? 1 : 0;
    return covered / samples;
}

Color median_color(std::vector<Color> colors) {
    const auto middle = [&](std::uint8_t Color::*channel) {
        const auto at = colors.begin() + std::ssize(colors) / 2;
        std::ranges::nth_element(colors, at, {}, channel);
        return (*at).*channel;
    };
    return {middle(&Color::red), middle(&Color::green), middle(&Color::blue)};
}

} // namespace diorama::extract
