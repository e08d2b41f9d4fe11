#include "road/scenery/materials.hpp"

#include "draw/noise.hpp"
#include "formats/image/png.hpp"

#include <algorithm>
#include <map>

namespace diorama::road {
namespace {

/// Two paints, each in shades from dark to light.
struct Paints {
    std::array<Color, 2> plain;
    std::array<Color, 2> marking;
};

struct Pattern {
    glm::ivec2 size;
    Paints paints;
    double grain = 0;        ///< How much a pixel's shade differs from its neighbours', of the whole range.
    glm::ivec2 patches;      ///< How many lighter and darker ones fit across and along.
    bool (*is_marked)(Vec2); ///< Given a UV.
};

/// A palette of 16 colours keeps the file small, and quick to make.
std::string paint(const Pattern& pattern) {
    constexpr int shades = 8;
    constexpr int coarse = 4; // the patches are looked up once for this many pixels each way
    Image image = Image::filled(pattern.size.x, pattern.size.y, Layout::palette4);
    for (const auto& [dark, light] : {pattern.paints.plain, pattern.paints.marking})
        for (int shade = 0; shade < shades; ++shade) image.palette.push_back(mix(dark, light, shade / (shades - 1.0)));

    Random random(1);
    const Noise patches(random.stream(0), pattern.patches, 3);
    const Vec2 pixel = 1.0 / Vec2(pattern.size);
    std::vector<double> tones(static_cast<std::size_t>(image.width / coarse));
    for (int y = 0; y < image.height; ++y) {
        std::uint8_t* const row = image.row(y);
        for (int x = 0; x < image.width; ++x) {
            const Vec2 uv = (Vec2(x, y) + 0.5) * pixel;
            double& tone = tones[static_cast<std::size_t>(x / coarse)];
            if (x % coarse == 0 && y % coarse == 0)
                tone = 0.5 + (1 - pattern.grain) * (patches.at(uv) - 0.5) - pattern.grain / 2;
            const int shade =
                std::clamp(static_cast<int>(shades * (tone + pattern.grain * random.uniform())), 0, shades - 1);
            row[x / 2] |=
                static_cast<std::uint8_t>((shade + (pattern.is_marked(uv) ? shades : 0)) << (x % 2 == 0 ? 4 : 0));
        }
    }
    return encode_png(image);
}

constexpr Pattern asphalt{
    {256, 128}, {{{{52, 54, 58}, {92, 93, 96}}}, {{{205, 205, 200}, {245, 245, 240}}}}, 0.7, {6, 2}, [](Vec2 uv) {
        return std::abs(std::abs(uv.x - 0.5) - 0.469) < 0.012;
    }};
constexpr Pattern stripes{
    {32, 64}, {{{{175, 28, 28}, {215, 45, 40}}}, {{{210, 210, 205}, {245, 245, 240}}}}, 0.6, {2, 4}, [](Vec2 uv) {
        return uv.y < 0.5;
    }};
constexpr Pattern grass{{128, 128}, {{{{58, 96, 38}, {112, 150, 66}}}, {}}, 0.6, {5, 5}, [](Vec2) { return false; }};
constexpr Pattern panels{
    {64, 128}, {{{{176, 176, 172}, {208, 208, 203}}}, {{{90, 90, 90}, {120, 120, 118}}}}, 0.5, {3, 3}, [](Vec2 uv) {
        return std::abs(std::abs(uv.y - 0.5) - 0.25) < 0.004;
    }};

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
