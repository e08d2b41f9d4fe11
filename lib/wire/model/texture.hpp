#pragma once

#include "base/image.hpp"
#include "draw/lanes.hpp"
#include "geometry/scene.hpp"

#include <bit>
#include <utility>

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

    /// Four pixels that lie close together, and what each covers of a texture.
    struct Footprints {
        lanes::Floats u;
        lanes::Floats v;
        glm::vec2 per_column; ///< How far the UVs move from one pixel to the next.
        glm::vec2 per_row;
    };

    struct Samples {
        std::array<lanes::Shorts, 4> sums; ///< For each pixel, 256 times its colour, in two parts.
        float texels;                      ///< How many lie across a pixel; below 1 where the texture is enlarged.

        /// Red, green, blue and alpha, from 0 to 255.
        [[nodiscard]] lanes::Floats color(std::size_t pixel) const {
            const lanes::Shorts parts = sums[pixel];
            return lanes::low_floats(parts + lanes::pick<4, 5, 6, 7, 0, 1, 2, 3>(parts, parts)) * (1.0F / 256);
        }
    };

    /// The mean colour over each footprint. A long one, as on a road that runs to the horizon, is read at up to four
    /// places of a finer mipmap, so that it stays sharp across.
    [[nodiscard]] Samples sample(const Footprints& footprints) const {
        const glm::vec2 size = levels_.front().size;
        const float across = length_squared(footprints.per_column * size);
        const float down = length_squared(footprints.per_row * size);
        const float longer = std::max(across, down);
        const float width = std::max(std::min(across, down), longer / 16);
        const int level_number = std::clamp(half_log2(width * 1.5F), 0, static_cast<int>(levels_.size()) - 1);
        const int taps_log2 = std::clamp(half_log2(longer * 1.5F) - level_number, 0, 2);
        const auto taps = static_cast<float>(1 << taps_log2);
        const glm::vec2 step = (across > down ? footprints.per_column : footprints.per_row) / taps;
        Samples samples{.sums = {}, .texels = std::sqrt(longer)};
        for (int tap = 0; tap < 1 << taps_log2; ++tap) {
            const glm::vec2 offset = step * (static_cast<float>(tap) - (taps - 1) / 2);
            add_tap(samples, levels_[static_cast<std::size_t>(level_number)], footprints.u + offset.x,
                    footprints.v + offset.y, taps_log2);
        }
        return samples;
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

    static lanes::Floats wrapped(lanes::Floats place, Wrap wrap) {
        if (wrap == Wrap::repeat) return lanes::fraction(place);
        if (wrap == Wrap::clamp) return lanes::saturate(place);
        return 1 - lanes::abs(2 * lanes::fraction(place / 2) - 1);
    }

    /// Mixes the four nearest texels, with weights that add up to 256 over all the taps.
    void add_tap(Samples& samples, const Level& level, lanes::Floats u, lanes::Floats v, int taps_log2) const {
        using lanes::Shorts, lanes::Words;
        const auto in_256ths = [](lanes::Floats place, float size) {
            return std::bit_cast<Words>(__builtin_convertvector(place * (256 * size) + 128, lanes::Ints));
        };
        const Words x = in_256ths(wrapped(u, wrap_[0]), level.size.x);
        const Words y = in_256ths(wrapped(v, wrap_[1]), level.size.y);
        const Words firsts = (y >> 8) * static_cast<std::uint32_t>(level.stride) + (x >> 8);
        const Words above = (y & 255) >> taps_log2;
        const auto left_and_right = [&](Words row) {
            const Words right = row * (x & 255) >> 8;
            return std::bit_cast<Shorts>((row - right) | right << 16);
        };
        const Shorts lower = left_and_right((256U >> taps_log2) - above);
        const Shorts upper = left_and_right(above);
        const auto add = [&]<int pixel>(std::integral_constant<int, pixel>) {
            constexpr int a = 2 * pixel;
            constexpr int b = a + 1;
            const Color* const first = level.texels.data() + firsts[pixel];
            samples.sums[pixel] +=
                lanes::load_widened(first) * lanes::pick<a, a, a, a, b, b, b, b>(lower, lower) +
                lanes::load_widened(first + level.stride) * lanes::pick<a, a, a, a, b, b, b, b>(upper, upper);
        };
        [&]<int... pixels>(std::integer_sequence<int, pixels...>) {
            (add(std::integral_constant<int, pixels>()), ...);
        }(std::make_integer_sequence<int, lanes::count>());
    }

    void fill_border(Level& level) const;

    std::vector<Level> levels_;
    std::array<Wrap, 2> wrap_;
    bool is_opaque_ = true;
};

} // namespace diorama::wire
