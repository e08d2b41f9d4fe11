#include "road/scenery/materials.hpp"

#include "draw/noise.hpp"
#include "formats/image/png.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace diorama::road {
namespace {

/// Two lines, as far from the middle of a texture on one side as on the other. One line if that is 0.
struct Lines {
    int axis = 0; ///< 0 for lines along the road, and 1 for lines across it.
    double from_middle = 0;
    double width = 0;

    [[nodiscard]] bool cover(int pixel, int pixels) const {
        return std::abs(std::abs((pixel + 0.5) / pixels - 0.5) - from_middle) < width / 2;
    }
};

struct Pattern {
    glm::ivec2 size;
    std::array<Color, 2> ground; ///< Its darkest and its lightest shade.
    double grain = 0;            ///< How much a pixel's shade differs from its neighbours', of the whole range.
    glm::ivec2 patches;          ///< How many lighter and darker ones fit across and along.
    Lines lines;
    std::array<Color, 2> line_paint;
};

/// A palette of 16 colours keeps the file small, and quick to make.
std::string paint(const Pattern& pattern) {
    constexpr int shades = 8;
    constexpr int block = 8; // pixels each way that share a look-up of the patches, and along a row a random number
    Image image = Image::filled(pattern.size.x, pattern.size.y, Layout::palette4);
    for (const auto& [dark, light] : {pattern.ground, pattern.line_paint})
        for (int shade = 0; shade < shades; ++shade) image.palette.push_back(mix(dark, light, shade / (shades - 1.0)));

    Random random(1);
    const Noise patches(random.stream(0), pattern.patches, 2);
    const auto grain = static_cast<int>(256 * pattern.grain);
    std::vector<int> tones(static_cast<std::size_t>(image.width / block)); // in 256ths, and low enough for the grain
    for (int y = 0; y < image.height; ++y) {
        for (std::size_t i = 0; i < tones.size(); ++i) {
            if (y % block == 0)
                tones[i] = static_cast<int>(static_cast<float>(255 - grain) *
                                            patches.at(Vec2(i * block, y) / Vec2(pattern.size)));
            std::uint64_t bits = random.bits();
            const auto next_shade = [&] {
                return (tones[i] + (grain * static_cast<int>(std::exchange(bits, bits >> 8) & 255) >> 8)) * shades >> 8;
            };
            for (std::size_t pair = 0; pair < block / 2; ++pair) {
                const int first = next_shade();
                image.row(y)[i * block / 2 + pair] = static_cast<std::uint8_t>(first << 4 | next_shade());
            }
        }
    }
    const int axis = pattern.lines.axis;
    for (glm::ivec2 pixel{0}; pixel[axis] < pattern.size[axis]; ++pixel[axis]) {
        if (!pattern.lines.cover(pixel[axis], pattern.size[axis])) continue;
        for (pixel[1 - axis] = 0; pixel[1 - axis] < pattern.size[1 - axis]; ++pixel[1 - axis])
            image.row(pixel.y)[pixel.x / 2] |= pixel.x % 2 == 0 ? shades << 4 : shades;
    }
    return encode_png(image);
}

constexpr std::array<Color, 2> white_paint{{{208, 208, 203}, {245, 245, 240}}};
constexpr Pattern asphalt{{256, 256}, {{{52, 54, 58}, {92, 93, 96}}}, 0.75, {5, 4}, {0, 0.469, 0.024}, white_paint};
constexpr Pattern stripes{{32, 64}, {{{175, 28, 28}, {215, 45, 40}}}, 0.6, {2, 4}, {1, 0, 0.5}, white_paint};
constexpr Pattern grass{{128, 128}, {{{58, 96, 38}, {112, 150, 66}}}, 0.7, {5, 5}, {}, {}};
constexpr Pattern panels{{64, 128},         {{{176, 176, 172}, {208, 208, 203}}}, 0.7, {3, 3},
                         {1, 0.254, 0.008}, {{{110, 110, 110}, {135, 135, 132}}}};

const Pattern& pattern_of(const std::string& part) {
    if (part == "road") return asphalt;
    if (part == "kerb") return stripes;
    return part == "terrain" ? grass : panels;
}

} // namespace

const std::vector<std::string>& part_names() {
    static const std::vector<std::string> names{"road", "kerb", "rail",    "wall",   "base",
                                                "cap",  "tube", "terrain", "support"};
    return names;
}

std::vector<Material> built_in_materials(const std::vector<std::string>& parts) {
    std::map<const Pattern*, std::shared_ptr<const std::string>> textures;
    std::vector<Material> materials;
    for (const std::string& part : parts) {
        auto& texture = textures[&pattern_of(part)];
        if (!texture) texture = std::make_shared<const std::string>(paint(pattern_of(part)));
        // A sheet is seen from below at a bridge, and a tube from inside.
        materials.push_back({.name = part,
                             .texture = texture,
                             .double_sided = part == "road" || part == "wall" || part == "tube" || part == "kerb"});
    }
    return materials;
}

} // namespace diorama::road
