#include "wire/model/texture.hpp"

namespace diorama::wire {
namespace {

Color mean_of(Color a, Color b, Color c, Color d) {
    const auto word = [](Color color) { return std::bit_cast<std::uint32_t>(color); };
    return std::bit_cast<Color>(lanes::mean_of_bytes(word(a), word(b), word(c), word(d)));
}

} // namespace

Texture::Texture(const Image& image, std::array<Wrap, 2> wrap) : wrap_(wrap), is_opaque_(!has_transparency(image)) {
    const auto add_level = [&](std::size_t width, std::size_t height, const auto& fill_row) {
        Level level{glm::vec2(width, height), width + 2, std::vector<Color>((width + 2) * (height + 2))};
        for (std::size_t y = 0; y < height; ++y)
            fill_row(y, std::span(&level.texels[(y + 1) * level.stride + 1], width));
        fill_border(level);
        levels_.push_back(std::move(level));
    };
    auto width = static_cast<std::size_t>(image.width);
    auto height = static_cast<std::size_t>(image.height);
    add_level(width, height, [&](std::size_t y, std::span<Color> row) {
        image.read_row(static_cast<int>(height - 1 - y), row.data());
        if (!is_opaque_) std::ranges::transform(row, row.begin(), premultiplied);
    });
    while (width > 1 || height > 1) {
        // Of an odd number of texels, the last is paired with the border.
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        add_level(width, height, [&finer = levels_.back()](std::size_t y, std::span<Color> row) {
            const Color* const lower = &finer.texels[(2 * y + 1) * finer.stride + 1];
            const Color* const upper = lower + finer.stride;
            for (std::size_t x = 0; x < row.size(); ++x)
                row[x] = mean_of(lower[2 * x], lower[2 * x + 1], upper[2 * x], upper[2 * x + 1]);
        });
    }
}

void Texture::fill_border(Level& level) const {
    const std::size_t width = level.stride - 2;
    const std::size_t height = level.texels.size() / level.stride - 2;
    const auto row = [&](std::size_t y) { return &level.texels[y * level.stride]; };
    for (std::size_t y = 1; y <= height; ++y) {
        row(y)[0] = row(y)[wrap_[0] == Wrap::repeat ? width : 1];
        row(y)[width + 1] = row(y)[wrap_[0] == Wrap::repeat ? 1 : width];
    }
    std::copy_n(row(wrap_[1] == Wrap::repeat ? height : 1), level.stride, row(0));
    std::copy_n(row(wrap_[1] == Wrap::repeat ? 1 : height), level.stride, row(height + 1));
}

} // namespace diorama::wire
