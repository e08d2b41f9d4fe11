#include "vision/color_marks.hpp"

#include "base/dispatch.hpp"

#include <array>
#include <cstring>
#include <span>

namespace diorama {
namespace {

constexpr std::size_t hue_count = 6;
constexpr int least_chroma = 12;
constexpr int stretch_length = 64;
using Levels = std::array<int, hue_count>;

int visible_chroma(Color color) {
    return color.alpha < 128 ? 0 : chroma(color);
}

/// Without branches, so that a loop over pixels can take several at a time.
int hue_number(int red, int green, int blue) {
    const int most = std::max(red, std::max(green, blue));
    const int span = most - std::min(red, std::min(green, blue));
    int sixths = 4 * span + red - green; // of the circle, times the span
    sixths = most == green ? 2 * span + blue - red : sixths;
    sixths = most == red ? (green < blue ? 6 * span : 0) + green - blue : sixths;
    // Paint programs tint their greens and blues far more than their reds.
    int passed = 0;
    for (const int end_deg : {20, 80, 165, 205, 272}) passed += 60 * sixths >= end_deg * span ? 1 : 0;
    return 60 * sixths >= 335 * span ? 0 : passed;
}

/// For each hue, the chroma that stands out from what that hue has over much of the picture.
Levels levels_above_scenery(const Image& image) {
    constexpr int samples_across = 40;
    constexpr std::size_t least_scenery = samples_across * samples_across / 10;
    constexpr int step_above = 25;
    std::array<std::vector<int>, hue_count> chromas;
    for (int row = 0; row < samples_across; ++row)
        for (int column = 0; column < samples_across; ++column) {
            const Pixel at((Vec2(column, row) + 0.5) * Vec2(image.width, image.height) / double{samples_across});
            if (const Color color = image.at(at.x, at.y); visible_chroma(color) >= least_chroma / 2)
                chromas[static_cast<std::size_t>(hue_of(color))].push_back(chroma(color));
        }
    Levels levels{};
    for (std::size_t hue = 0; hue < hue_count; ++hue) {
        std::vector<int>& found = chromas[hue];
        std::ranges::sort(found);
        levels[hue] = found.size() < least_scenery ? least_chroma : found[found.size() * 4 / 5] + step_above;
    }
    return levels;
}

/// Whether 64 pixels, which another follows, are all exactly grey. It takes eight bytes at a time.
template <int channels>
bool is_grey(const std::uint8_t* bytes) {
    constexpr std::size_t words = 8 * channels;
    static constexpr auto within_pixel = [] {
        std::array<std::uint64_t, words> mask{};
        for (std::size_t index = 0; index < 8 * words; ++index)
            mask[index / 8] |= std::uint64_t{index % channels < 2 ? 255U : 0U} << index % 8 * 8;
        return mask;
    }();
    std::uint64_t steps = 0;
    for (std::size_t index = 0; index < words; ++index) {
        std::array<std::uint64_t, 2> pair{};
        std::memcpy(pair.data(), bytes + 8 * index, 8);
        std::memcpy(&pair[1], bytes + 8 * index + 1, 8);
        steps |= (pair[0] ^ pair[1]) & within_pixel[index];
    }
    return steps == 0;
}

template <int channels>
bool may_have_color(const std::uint8_t* bytes, int pixels_after_first) {
    if (pixels_after_first >= stretch_length && is_grey<channels>(bytes)) return false;
    int most = 0;
    for (int x = 0; x <= std::min(pixels_after_first, stretch_length - 1); ++x, bytes += channels)
        most = std::max(most, chroma({bytes[0], bytes[1], bytes[2]}));
    return most >= least_chroma;
}

/// The stretches of rows in which some pixel may have a colour.
DIORAMA_FOR_EACH_PROCESSOR std::vector<Run> colored_stretches(const Image& image) {
    std::array<bool, 256> is_colored{};
    for (std::size_t entry = 0; entry < image.palette.size(); ++entry)
        is_colored[entry] = visible_chroma(image.palette[entry]) >= least_chroma;
    if (image.layout == Layout::grey || (image.has_palette() && std::ranges::count(is_colored, true) == 0)) return {};
    const std::size_t row_bytes = image.row_bytes();
    std::vector<Run> stretches;
    for (int y = 0; y < image.height; ++y)
        for (std::ptrdiff_t x = 0; x < image.width; x += stretch_length) {
            const std::uint8_t* const row = image.bytes.data() + static_cast<std::size_t>(y) * row_bytes;
            const int end = std::min(static_cast<int>(x) + stretch_length, image.width);
            const int before_last = image.width - 1 - static_cast<int>(x);
            bool colored = true;
            if (image.layout == Layout::rgb) colored = may_have_color<3>(row + 3 * x, before_last);
            if (image.layout == Layout::rgba) colored = may_have_color<4>(row + 4 * x, before_last);
            if (image.layout == Layout::palette8)
                colored = std::any_of(row + x, row + end, [&](std::uint8_t entry) { return is_colored[entry]; });
            if (colored) stretches.push_back({y, static_cast<int>(x), end});
        }
    return stretches;
}

/// Calls `visit(pixel, color)` for the pixels of the runs.
template <class Visit>
void for_each_color(const Image& image, std::span<const Run> runs, Visit visit) {
    const std::ptrdiff_t channels = bits_per_pixel(image.layout) / 8;
    for (const Run& run : runs) {
        const std::uint8_t* const row = image.row(run.y);
        for (int x = run.begin; x < run.end; ++x) {
            const std::uint8_t* const at = row + channels * x;
            visit(Pixel(x, run.y), channels < 3
                                       ? image.at(x, run.y)
                                       : Color{at[0], at[1], at[2], channels == 4 ? at[3] : std::uint8_t{255}});
        }
    }
}

/// For each pixel of a stretch; 0 past its end.
using StretchBytes = std::array<std::uint8_t, stretch_length>;

struct Tints {
    StretchBytes hues{};
    StretchBytes chromas{}; ///< 0 where the picture is clear.
};

DIORAMA_FOR_EACH_PROCESSOR Tints tints_of(const Image& image, const Run& stretch) {
    StretchBytes reds{};
    StretchBytes greens{};
    StretchBytes blues{};
    const auto take = [&](std::ptrdiff_t index, Color color) {
        const int seen = color.alpha < 128 ? 0 : 255;
        reds[index] = color.red & seen;
        greens[index] = color.green & seen;
        blues[index] = color.blue & seen;
    };
    if (image.layout == Layout::rgb && stretch.end - stretch.begin == stretch_length) { // this loop is done in vectors
        const std::uint8_t* const in = image.row(stretch.y) + std::ptrdiff_t{3} * stretch.begin;
        for (std::ptrdiff_t x = 0; x < stretch_length; ++x) take(x, {in[3 * x], in[3 * x + 1], in[3 * x + 2]});
    } else {
        for_each_color(image, {&stretch, 1}, [&](Pixel at, Color color) { take(at.x - stretch.begin, color); });
    }
    Tints tints;
    for (std::size_t x = 0; x < stretch_length; ++x) {
        const int red = reds[x];
        const int green = greens[x];
        const int blue = blues[x];
        tints.hues[x] = hue_number(red, green, blue);
        tints.chromas[x] = std::max(red, std::max(green, blue)) - std::min(red, std::min(green, blue));
    }
    return tints;
}

ColorMark measured(const Image& image, Region shape, Hue hue) {
    ColorMark mark{.shape = std::move(shape), .hue = hue};
    double total = 0;
    for_each_color(image, mark.shape.runs, [&](Pixel at, Color color) {
        total += chroma(color);
        mark.centre += Vec2(at) * static_cast<double>(chroma(color));
        mark.strength = std::max(mark.strength, chroma(color));
    });
    mark.centre /= total;
    for_each_color(image, mark.shape.runs, [&](Pixel at, Color color) {
        if (2 * chroma(color) >= mark.strength) mark.core.add(Vec2(at));
    });
    return mark;
}

} // namespace

Hue hue_of(Color color) {
    return static_cast<Hue>(hue_number(color.red, color.green, color.blue));
}

std::vector<ColorMark> find_color_marks(const Image& image) {
    const std::vector<Run> stretches = colored_stretches(image);
    if (stretches.empty()) return {};
    constexpr int highest_rim = 56;
    int strongest = 0;
    for (const Run& stretch : stretches) {
        if (strongest >= 3 * std::max(highest_rim, clear_mark_strength)) break; // more would change nothing below
        strongest = std::max<int>(strongest, std::ranges::max(tints_of(image, stretch).chromas));
    }

    Levels levels = levels_above_scenery(image);
    for (int& level : levels) level = std::max(level, std::min(strongest / 3, highest_rim));
    std::array<std::vector<Run>, hue_count> runs;
    for (const Run& stretch : stretches) {
        const auto [hues, chromas] = tints_of(image, stretch);
        for (int x = stretch.begin; x < stretch.end; ++x) {
            const std::size_t hue = hues[x - stretch.begin];
            if (chromas[x - stretch.begin] < levels[hue]) continue;
            if (runs[hue].empty() || runs[hue].back().y != stretch.y || runs[hue].back().end != x)
                runs[hue].push_back({stretch.y, x, x});
            ++runs[hue].back().end;
        }
    }

    // JPEG rings a mark with weaker spots, also of the opposite hue.
    const int least_strength = std::min(clear_mark_strength, 2 * strongest / 5);
    std::vector<ColorMark> marks;
    for (std::size_t hue = 0; hue < hue_count; ++hue)
        for (Region& shape : regions_of(runs[hue], Connectivity::eight))
            if (ColorMark mark = measured(image, std::move(shape), static_cast<Hue>(hue));
                mark.strength >= least_strength)
                marks.push_back(std::move(mark));
    return marks;
}

} // namespace diorama
