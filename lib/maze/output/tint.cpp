#include "maze/output/tint.hpp"

#include "vision/flood.hpp"

#include <glm/common.hpp>

#include <array>
#include <cstring>

namespace diorama::maze {
namespace {

/// The lowest bit of an index stays the picture's own, and the other three number the tint.
Image with_room_for_tints(const Image& packed) {
    std::array<std::array<std::uint8_t, 4>, 256> widened{};
    for (std::size_t byte = 0; byte < widened.size(); ++byte)
        for (std::size_t pair = 0; pair < 4; ++pair)
            widened[byte][pair] =
                static_cast<std::uint8_t>((byte >> (7 - 2 * pair) & 1) << 4 | (byte >> (6 - 2 * pair) & 1));
    Image wide = Image::filled(packed.width, packed.height, Layout::palette4);
    wide.palette = packed.palette;
    const std::size_t whole = wide.row_bytes() / 4;
    const std::size_t rest = wide.row_bytes() % 4;
    for (int y = 0; y < packed.height; ++y) {
        const std::uint8_t* const in = packed.row(y);
        std::uint8_t* const out = wide.row(y);
        for (std::size_t index = 0; index < whole; ++index) std::memcpy(out + 4 * index, widened[in[index]].data(), 4);
        if (rest != 0) std::memcpy(out + 4 * whole, widened[in[whole]].data(), rest);
    }
    return wide;
}

Image prepared(Image picture) {
    if (picture.layout == Layout::palette1) return with_room_for_tints(picture);
    if (picture.layout == Layout::palette8 && picture.palette.size() == 2) return picture;
    return to_rgb(std::move(picture));
}

} // namespace

Tinter::Tinter(Image picture) : picture_(prepared(std::move(picture))) {}

void Tinter::set_color(Color color) {
    color_ = color;
    if (!picture_.has_palette()) return;
    for (const std::size_t ground : {0, 1}) picture_.palette.push_back(paint_over(picture_.palette[ground], color));
}

void Tinter::paint(const Bitmap& pixels) {
    pixels.for_each_run([&](int y, int begin, int end) {
        for (int x = begin; x < end; ++x) paint_pixel({x, y});
    });
}

void Tinter::paint_disc(Pixel centre, int radius) {
    const Pixel low = glm::max(centre - radius, 0);
    const Pixel high = glm::min(centre + radius, Pixel(picture_.width, picture_.height) - 1);
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (distance_between({x, y}, centre) <= radius) paint_pixel({x, y});
}

void Tinter::paint_pixel(Pixel at) {
    std::uint8_t* const row = picture_.row(at.y);
    if (picture_.has_palette()) {
        const bool is_packed = picture_.layout == Layout::palette4;
        const int shift = is_packed && at.x % 2 == 0 ? 4 : 0;
        std::uint8_t& byte = row[is_packed ? at.x / 2 : at.x];
        const auto tint = static_cast<int>(picture_.palette.size()) - 2;
        byte = static_cast<std::uint8_t>((byte & ~(0b1110 << shift)) | tint << shift);
        return;
    }
    std::uint8_t* const pixel = row + std::ptrdiff_t{3} * at.x;
    const Color mixed = paint_over({pixel[0], pixel[1], pixel[2]}, color_);
    std::memcpy(pixel, &mixed, 3);
}

} // namespace diorama::maze
