#include "plant/texture/bark_texture.hpp"

#include "base/parallel.hpp"
#include "draw/noise.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace diorama::plant {
namespace {

constexpr int bark_px = 512;
/// A species states the colour of its bark in the shade. The plates are this much brighter, and the whole this much.
constexpr float plate_brightness = 2.0F;
constexpr float mean_brightness = 1.65F;
constexpr glm::vec3 weathered{0.95F, 1.04F, 1.06F};

/// Bark is plates with cracks between them: the cells of a Voronoi diagram, their borders bent by noise.
struct Plating {
    glm::ivec2 plates;
    float crack_width; ///< In plates.
    float crack_depth; ///< How much darker a crack is.
    float warp;        ///< In plates.
    float plate_spread;
    glm::ivec2 grain;
    float pore_size; ///< Of the pale spot in each plate, in plates.
};

/// By BarkPattern.
constexpr std::array<Plating, 3> platings{{{{14, 2}, 0.45F, 0.58F, 1.2F, 0.14F, {64, 20}, 0},
                                           {{14, 7}, 0.25F, 0.45F, 0.9F, 0.3F, {48, 32}, 0},
                                           {{7, 26}, 0.1F, 0, 0.3F, 0, {12, 48}, 0.13F}}};

class Plates {
public:
    struct Sample {
        float from_crack = 0;
        glm::vec2 from_middle{0};
        float tone = 0; ///< From -1 to 1.
    };

    /// A border of copies round the grid makes it tile.
    explicit Plates(glm::ivec2 count) : count_(count) {
        for (int y = -1; y <= count.y; ++y) {
            for (int x = -1; x <= count.x; ++x) {
                const int column = (x + count.x) % count.x;
                Random random = Random(static_cast<std::uint64_t>(column))
                                    .stream(static_cast<std::uint64_t>((y + count.y) % count.y));
                glm::vec3& plate = plates_.emplace_back(x, y, random.uniform(-1, 1));
                plate.x += static_cast<float>(random.uniform(0.1, 0.9));
                plate.y += static_cast<float>(random.uniform(0, 0.5)) + (column % 2 == 0 ? 0 : 0.5F); // not in rows
            }
        }
    }

    [[nodiscard]] Sample at(glm::vec2 uv) const {
        const glm::vec2 place = glm::fract(uv) * glm::vec2(count_);
        const glm::ivec2 cell = glm::min(glm::ivec2(place), count_ - 1);
        const glm::vec3* nearest = plates_.data();
        float first = 9;
        float second = 9;
        for (int y = cell.y; y < cell.y + 3; ++y) {
            for (const glm::vec3& plate :
                 std::span(plates_).subspan(static_cast<std::size_t>(cell.x + std::ptrdiff_t{y} * (count_.x + 2)), 3)) {
                const float squared = length_squared(glm::vec2(plate) - place);
                second = std::min(second, std::max(first, squared));
                nearest = squared < first ? &plate : nearest;
                first = std::min(first, squared);
            }
        }
        return {std::sqrt(second) - std::sqrt(first), place - glm::vec2(*nearest), nearest->z};
    }

private:
    glm::ivec2 count_;
    std::vector<glm::vec3> plates_; ///< The middle of each, and its tone.
};

glm::vec3 levels_of(Color color) {
    return {color.red, color.green, color.blue};
}

} // namespace

Image bark_texture(const Look& look) {
    constexpr std::size_t rows_per_task = 32;
    const Plating& pattern = platings[static_cast<std::size_t>(look.bark)];
    const Plates plates(pattern.plates);
    const Noise bends(Random(1), {10, 9}, 2);
    const Noise grain(Random(2), pattern.grain, 3);
    const glm::vec3 color = levels_of(look.bark_color) * (pattern.crack_depth > 0 ? plate_brightness : mean_brightness);
    Image image = Image::filled(bark_px, bark_px, Layout::rgb);
    parallel_for(bark_px, rows_per_task, [&](std::size_t top, std::size_t end) {
        for (auto y = static_cast<int>(top); y < static_cast<int>(end); ++y) {
            std::uint8_t* out = image.row(y);
            for (int x = 0; x < bark_px; ++x) {
                const glm::vec2 uv = glm::vec2(x, y) / float{bark_px};
                const float bend = bends.at(uv) - 0.5F;
                const float fibre = grain.at(uv) - 0.5F;
                const glm::vec2 warp =
                    glm::vec2{bend + fibre / 4, fibre / 2} * pattern.warp / glm::vec2(pattern.plates);
                const auto [from_crack, from_middle, plate_tone] = plates.at(uv + warp);
                const float height = glm::smoothstep(0.F, pattern.crack_width, from_crack + fibre / 5);
                const bool is_pore = length_squared(from_middle / glm::vec2{1.6F, 1}) <
                                     pattern.pore_size * pattern.pore_size * plate_tone;
                // Each plate is lit from above.
                const float relief = 1 - pattern.crack_depth * (1 - height + 0.15F * from_middle.y);
                const float tone = relief * (1 + pattern.plate_spread * plate_tone / 2 + 0.7F * fibre + 0.3F * bend) +
                                   (is_pore ? 0.5F : 0);
                const glm::vec3 levels =
                    glm::clamp(color * glm::mix(glm::vec3(1), weathered, height) * tone, 0.F, 255.F);
                for (int channel = 0; channel < 3; ++channel) *out++ = static_cast<std::uint8_t>(levels[channel]);
            }
        }
    });
    return image;
}

Color mean_bark_color(const Look& look) {
    const glm::vec3 levels = glm::min(levels_of(look.bark_color) * mean_brightness, 255.F);
    return {static_cast<std::uint8_t>(levels.x), static_cast<std::uint8_t>(levels.y),
            static_cast<std::uint8_t>(levels.z)};
}

} // namespace diorama::plant
