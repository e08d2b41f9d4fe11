#pragma once

#include "base/image.hpp"
#include "draw/lanes.hpp"
#include "geometry/scene.hpp"

#include <bit>

namespace diorama::wire {

/// The colour with its levels multiplied by its alpha, as mixing colours needs them.
[[nodiscard]] inline Color premultiplied(Color color) {
    const auto times_alpha = [&](int level) { return static_cast<std::uint8_t>((level * color.alpha + 127) / 255); };
    return {times_alpha(color.red), times_alpha(color.green), times_alpha(color.blue), color.alpha};
}

/// An image with its mipmaps, ready to be looked up. Its colours are multiplied by their alpha.
class Texture {
public:
    /// `image` is in `Layout::rgba`.
    Texture(const Image& image, std::array<Wrap, 2> wrap);

    [[nodiscard]] bool is_opaque() const { return is_opaque_; }

    /// What one pixel covers of a texture.
    struct Footprint {
        glm::vec2 centre;
        glm::vec2 per_column; ///< How far the UVs move from this pixel to the next.
        glm::vec2 per_row;
    };

    struct Sample {
        lanes::Floats color; ///< Red, green, blue and alpha, from 0 to 255.
        float texels;        ///< How many lie across the pixel; below 1 where the texture is enlarged.
    };

    /// The mean colour over a footprint. A long one, as on a road that runs to the horizon, is read at several places
    /// of a finer mipmap, so that it stays sharp across.
    [[nodiscard]] Sample sample(const Footprint& footprint) const {
        constexpr int most_taps = 4;
        const glm::vec2 size = levels_.front().size;
        const float across = length_squared(footprint.per_column * size);
        const float down = length_squared(footprint.per_row * size);
        const float longer = std::max(across, down);
        const float width = std::max(std::min(across, down), longer / (most_taps * most_taps));
        const int level_number = std::clamp(half_log2(width * 1.5F), 0, static_cast<int>(levels_.size()) - 1);
        const Level& level = levels_[static_cast<std::size_t>(level_number)];
        const int taps_log2 = std::clamp(half_log2(longer * 1.5F) - level_number, 0, 2);
        const float texels = std::sqrt(longer);
        if (taps_log2 == 0) return {tap(level, footprint.centre), texels};

        const float share = taps_log2 == 1 ? 0.5F : 0.25F;
        const glm::vec2 step = (across > down ? footprint.per_column : footprint.per_row) * share;
        glm::vec2 place = footprint.centre - step * (taps_log2 == 1 ? 0.5F : 1.5F);
        lanes::Floats sum{};
        for (int left = 1 << taps_log2; left > 0; --left, place += step) sum += tap(level, place);
        return {sum * share, texels};
    }

private:
    /// With a border of one texel, which holds what lies beyond the edge. The bottom row comes first.
    struct Level {
        glm::vec2 size;
        std::size_t stride = 0;
        std::vector<Color> texels;
    };

    /// Half the logarithm, rounded down.
    static int half_log2(float value) { return ((std::bit_cast<std::int32_t>(value) >> 23 & 255) - 127) >> 1; }

    static float wrapped(float place, Wrap wrap) {
        if (wrap == Wrap::repeat) return place - std::floor(place);
        if (wrap == Wrap::clamp) return std::clamp(place, 0.0F, 1.0F);
        return 1 - std::abs(place - 2 * std::floor(place / 2) - 1);
    }

    /// Between the four nearest texels.
    [[nodiscard]] lanes::Floats tap(const Level& level, glm::vec2 uv) const {
        const glm::ivec2 place((glm::vec2(wrapped(uv.x, wrap_[0]), wrapped(uv.y, wrap_[1])) * level.size + 0.5F) * 256.0F);
        const Color* const first = &level.texels[static_cast<std::size_t>(place.y >> 8) * level.stride + (place.x >> 8)];
        const auto upper = static_cast<std::uint16_t>(place.y & 255);
        const lanes::Shorts pair = lanes::load_widened(first) * static_cast<std::uint16_t>(256 - upper) +
                                   lanes::load_widened(first + level.stride) * upper;
        const lanes::Floats left = lanes::low_floats(pair);
        return (left + (lanes::high_floats(pair) - left) * (static_cast<float>(place.x & 255) / 256)) * (1.0F / 256);
    }

    void fill_border(Level& level) const;

    std::vector<Level> levels_;
    std::array<Wrap, 2> wrap_;
    bool is_opaque_ = true;
};

} // namespace diorama::wire
