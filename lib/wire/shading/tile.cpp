#include "wire/shading/tile.hpp"

#include "base/dispatch.hpp"

namespace diorama::wire {
namespace {

using lanes::pick, lanes::Words;

DIORAMA_FOR_EACH_PROCESSOR void average_row(const Tile::Pixel* pixels, Color* colors) {
    for (int x = 0; x < Tile::side; x += lanes::count, pixels += lanes::count) {
        // A transposition: each lane then belongs to one pixel.
        const Words a = pick<0, 4, 1, 5>(pixels[0].colors, pixels[1].colors);
        const Words b = pick<2, 6, 3, 7>(pixels[0].colors, pixels[1].colors);
        const Words c = pick<0, 4, 1, 5>(pixels[2].colors, pixels[3].colors);
        const Words d = pick<2, 6, 3, 7>(pixels[2].colors, pixels[3].colors);
        lanes::store(colors + x, lanes::mean_of_bytes(pick<0, 1, 4, 5>(a, c), pick<2, 3, 6, 7>(a, c),
                                                      pick<0, 1, 4, 5>(b, d), pick<2, 3, 6, 7>(b, d)));
    }
}

template <std::size_t channels>
void copy_channels(std::span<const Color> colors, std::uint8_t* __restrict out) {
    const auto* const in = reinterpret_cast<const std::uint8_t*>(colors.data());
    for (std::size_t x = 0; x < colors.size(); ++x)
        for (std::size_t channel = 0; channel < channels; ++channel) out[channels * x + channel] = in[4 * x + channel];
}

DIORAMA_FOR_EACH_PROCESSOR void copy_opaque(std::span<const Color> colors, Layout layout, std::uint8_t* out) {
    if (layout == Layout::grey)
        copy_channels<1>(colors, out);
    else
        copy_channels<3>(colors, out);
}

Color divided_by_alpha(Color color) {
    if (color.alpha == 255) return color;
    if (color.alpha == 0) return colors::transparent;
    const auto level = [&](int value) {
        return static_cast<std::uint8_t>(std::min((value * 255 + color.alpha / 2) / color.alpha, 255));
    };
    return {level(color.red), level(color.green), level(color.blue), color.alpha};
}

} // namespace

void Tile::reset(glm::ivec2 low, glm::ivec2 high, Color background) {
    low_ = low;
    high_ = high;
    background_ = std::bit_cast<std::uint32_t>(background);
    pixels_.fill({lanes::all(0), Words{} + background_});
}

bool Tile::hides(const Box3& box) const {
    const glm::ivec2 first = glm::max(glm::ivec2(box.low), low_);
    const glm::ivec2 end = glm::min(glm::ivec2(box.high) + 1, high_);
    const auto nearest = static_cast<float>(box.high.z);
    for (int y = first.y; y < end.y; ++y) {
        lanes::Ints behind{};
        for (int x = first.x; x < end.x; ++x) behind |= pixels_[index_of({x, y})].nearness < nearest;
        if (lanes::any(behind)) return false;
    }
    return true;
}

bool Tile::has_marks() const {
    return std::ranges::any_of(
        pixels_, [&](const Pixel& pixel) { return lanes::any((pixel.nearness > 0) | (pixel.colors != background_)); });
}

void Tile::resolve(Image& picture) const {
    std::array<Color, side> colors;
    for (int y = low_.y; y < high_.y; ++y) {
        average_row(&pixels_[index_of({low_.x, y})], colors.data());
        write_pixels(picture, {low_.x, y}, std::span(colors).first(static_cast<std::size_t>(high_.x - low_.x)));
    }
}

void write_pixels(Image& picture, glm::ivec2 first, std::span<const Color> colors) {
    std::uint8_t* const out = picture.row(first.y) + first.x * bits_per_pixel(picture.layout) / 8;
    if (picture.layout == Layout::rgba)
        std::ranges::transform(colors, reinterpret_cast<Color*>(out), divided_by_alpha);
    else
        copy_opaque(colors, picture.layout, out);
}

} // namespace diorama::wire
