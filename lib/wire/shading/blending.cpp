#include "wire/shading/blending.hpp"

namespace diorama::wire {
namespace {

/// `ink` over a sample, or over four.
template <class Word>
Word ink_over(Word samples, std::uint32_t ink) {
    constexpr std::uint32_t even = 0x00FF00FF;
    const std::uint32_t left = 255 - (ink >> 24);
    const auto faded = [&](int shift) {
        const Word product = (samples >> shift & even) * left + 0x00800080;
        return (product + (product >> 8 & even)) >> 8 & even; // divided by 255
    };
    return ink + (faded(0) | faded(8) << 8);
}

} // namespace

BlendLayers::BlendLayers(Tile& tile, std::size_t most)
    : pixels_(tile.at(tile.low())), last_(std::size_t{Tile::side} * Tile::side, none) {
    layers_.reserve(most);
}

void BlendLayers::blend() const {
    for (std::size_t pixel = 0; pixel < last_.size(); ++pixel) {
        if (last_[pixel] == none) continue;
        lanes::Words& colors = pixels_[pixel].colors;
        const std::optional<lanes::Words> blended = blend_if_in_order(last_[pixel], colors);
        colors = blended ? *blended : sort_and_blend(last_[pixel], colors);
    }
}

std::optional<lanes::Words> BlendLayers::blend_if_in_order(std::uint32_t last, lanes::Words colors) const {
    lanes::Floats reached{};
    for (std::uint32_t at = last; at != none; at = layers_[at].previous) {
        const lanes::Floats nearness = layers_[at].nearness;
        if (lanes::any((nearness > 0) & (nearness < reached))) return std::nullopt;
        colors = nearness > 0 ? ink_over(colors, layers_[at].ink) : colors;
        reached = lanes::max(reached, nearness);
    }
    return colors;
}

lanes::Words BlendLayers::sort_and_blend(std::uint32_t last, lanes::Words colors) const {
    // Nearness and number in one key. Floats that are not negative sort as their bits do.
    thread_local std::vector<std::uint64_t> keys;
    for (int sample = 0; sample < lanes::count; ++sample) {
        keys.clear();
        for (std::uint32_t at = last; at != none; at = layers_[at].previous)
            if (const float nearness = layers_[at].nearness[sample]; nearness > 0)
                keys.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(nearness)} << 32 | ~at);
        std::ranges::sort(keys);
        std::uint32_t color = colors[sample];
        for (const std::uint64_t key : keys) color = ink_over(color, layers_[~static_cast<std::uint32_t>(key)].ink);
        colors[sample] = color;
    }
    return colors;
}

} // namespace diorama::wire
