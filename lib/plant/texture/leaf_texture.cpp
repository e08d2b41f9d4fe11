#include "plant/texture/leaf_texture.hpp"

#include "base/maths.hpp"
#include "draw/coverage.hpp"
#include "draw/fill.hpp"
#include "draw/noise.hpp"

#include <algorithm>
#include <array>

namespace diorama::plant {
namespace {

constexpr int leaf_px = 256;
constexpr Color vein_color{200, 214, 120};
constexpr Color young_color{170, 200, 80};

/// Draws in the frame of a leaf: x from -1 to 1 across it, and y from 0 at the stalk to 1 at the point.
struct Sheet {
    Image blade = Image::filled(leaf_px, leaf_px, Layout::grey);
    Image veins = Image::filled(leaf_px, leaf_px, Layout::grey);

    static Vec2 in_pixels(Vec2 point) {
        constexpr double border_px = 2;
        return border_px + Vec2{(point.x + 1) / 2, 1 - point.y} * (leaf_px - 2 * border_px);
    }

    /// `half` runs up the right side.
    void outline(const std::vector<Vec2>& half) {
        std::vector<Vec2> corners(2 * half.size());
        for (std::size_t index = 0; index < half.size(); ++index) {
            corners[index] = in_pixels(half[index]);
            corners[corners.size() - 1 - index] = in_pixels({-half[index].x, half[index].y});
        }
        cover_polygon(blade, corners);
    }

    /// On both sides of the midrib.
    static void stroke(Image& plane, Vec2 from, Vec2 to, const Pen& pen) {
        for (const Vec2 side : {Vec2{1, 1}, Vec2{-1, 1}})
            cover_line(plane, in_pixels(from * side), in_pixels(to * side), pen);
    }
};

/// A blade with a midrib and a vein to each lobe or group of teeth.
struct Blade {
    double stalk;      ///< Its share of the length.
    double widest_at;  ///< From 0 at the foot of the blade to 1.
    double foot_power; ///< 0.5 is round, and 1 comes to a point.
    double tip_power;
    int veins;
    int teeth;
    double tooth_depth;
    bool has_lobes; ///< Round, where teeth are sharp.

    [[nodiscard]] double smooth_width(double along) const {
        const double to_end = along < widest_at ? 1 - along / widest_at : (along - widest_at) / (1 - widest_at);
        return maths::pow(std::max(0.0, 1 - to_end * to_end), along < widest_at ? foot_power : tip_power);
    }
};

constexpr Blade oak{0.05, 0.6, 0.9, 0.55, 5, 5, 0.45, true};
constexpr Blade willow{0.03, 0.4, 0.7, 0.9, 11, 30, 0.06, false};
constexpr Blade poplar{0.16, 0.22, 0.35, 1.5, 5, 18, 0.06, false};
constexpr Blade hazel{0.08, 0.45, 0.4, 0.7, 7, 21, 0.09, false};

void draw_blade(Sheet& sheet, const Blade& blade) {
    constexpr int steps = 210;
    constexpr double sweep = 0.1; // veins and lobes point forward
    const auto point_at = [&](double along, double width) {
        return Vec2{width, glm::mix(blade.stalk, 1.0, along + sweep * width * (1 - along))};
    };
    std::vector<Vec2> half;
    for (int step = 0; step <= steps; ++step) {
        const double along = static_cast<double>(step) / steps;
        const double tooth = glm::fract(along * (blade.teeth - 0.5));
        const double notch = blade.has_lobes ? 1 - std::sqrt(maths::sin(maths::pi * tooth)) : 1 - tooth;
        half.push_back(point_at(along, blade.smooth_width(along) * (1 - blade.tooth_depth * notch)));
    }
    sheet.outline(half);
    Sheet::stroke(sheet.blade, {0, 0}, {0, 0.5}, {7});
    Sheet::stroke(sheet.veins, {0, 0}, {0, 0.5}, {5, 230});
    Sheet::stroke(sheet.veins, {0, 0.5}, {0, 0.96}, {3, 200});
    for (int vein = 0; vein + 1 < blade.veins; ++vein) {
        const double along = (vein + 0.5) / (blade.veins - 0.5);
        Sheet::stroke(sheet.veins, point_at(0.8 * along, 0), point_at(along, 0.9 * blade.smooth_width(along)),
                      {2, 140});
    }
}

/// Five pointed lobes from the top of the stalk.
void draw_maple(Sheet& sheet) {
    constexpr Vec2 hub{0, 0.3};
    constexpr std::array<Vec2, 3> tips{{{0.8, 0.16}, {1, 0.7}, {0, 1}}};
    std::vector<Vec2> half{hub - Vec2{0, 0.06}};
    for (const Vec2& tip : tips) {
        const Vec2 ray = tip - hub;
        const Vec2 right{2 * ray.y, -ray.x / 2};
        half.insert(half.end(), {hub + 0.36 * ray + 0.17 * right, hub + 0.62 * ray + 0.22 * right,
                                 hub + 0.7 * ray + 0.13 * right, tip});
        if (tip.x > 0) half.insert(half.end(), {hub + 0.7 * ray - 0.13 * right, hub + 0.6 * ray - 0.2 * right});
        Sheet::stroke(sheet.veins, hub, hub + 0.9 * ray, {3, 170});
    }
    sheet.outline(half);
    for (Image* plane : {&sheet.blade, &sheet.veins}) Sheet::stroke(*plane, {0, 0}, hub, {6});
}

/// A shoot with two rows of needles, each with a pale line along it.
void draw_needles(Sheet& sheet) {
    constexpr int pairs = 17;
    Random random(3);
    for (int pair = 0; pair <= pairs; ++pair) {
        const double along = static_cast<double>(pair) / pairs;
        const double closing = std::sqrt(1 - maths::square(along * along * along));
        const Vec2 foot{0, 0.01 + 0.8 * along};
        const Vec2 tip = foot + Vec2{closing * random.uniform(0.8, 0.95), 0.17};
        Sheet::stroke(sheet.blade, foot, tip, {7});
        Sheet::stroke(sheet.veins, glm::mix(foot, tip, 0.3), tip,
                      {2.5, static_cast<std::uint8_t>(20 + random.below(90))});
    }
    Sheet::stroke(sheet.blade, {0, 0}, {0, 0.85}, {16});
}

} // namespace

Image leaf_texture(const Look& look) {
    Sheet sheet;
    switch (look.leaf) {
    case LeafShape::oak: draw_blade(sheet, oak); break;
    case LeafShape::needles: draw_needles(sheet); break;
    case LeafShape::willow: draw_blade(sheet, willow); break;
    case LeafShape::poplar: draw_blade(sheet, poplar); break;
    case LeafShape::hazel: draw_blade(sheet, hazel); break;
    case LeafShape::maple: draw_maple(sheet); break;
    }
    const Noise mottle(Random(4), {6, 6}, 2);
    const auto levels_of = [](Color color) { return Vec3(color.red, color.green, color.blue); };
    Image image = Image::filled(leaf_px, leaf_px, Layout::rgba);
    for (int y = 0; y < leaf_px; ++y) {
        std::uint8_t* out = image.row(y);
        for (int x = 0; x < leaf_px; ++x) {
            // The two halves catch the light differently, and the point is the youngest part.
            const Vec2 uv = Vec2(x, y) / double{leaf_px};
            const double tone = 0.95 + 0.25 * mottle.at(uv) + (uv.x < 0.5 ? 0.04 : -0.04);
            const Vec3 blade = glm::mix(levels_of(look.leaf_color), levels_of(young_color), 0.22 * (1 - uv.y)) * tone;
            const Vec3 levels = glm::min(glm::mix(blade, levels_of(vein_color), sheet.veins.row(y)[x] / 640.0), 255.0);
            for (int channel = 0; channel < 3; ++channel) *out++ = static_cast<std::uint8_t>(levels[channel]);
            *out++ = sheet.blade.row(y)[x];
        }
    }
    return image;
}

} // namespace diorama::plant
