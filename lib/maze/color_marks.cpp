#include "maze/color_marks.hpp"

#include "maze/hues.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace diorama::maze {
namespace {

constexpr int faint_chroma = 25;

Role role_of(Color color) {
    const int degrees = hue(color) * 360 / hues;
    if (degrees <= 15 || degrees >= 330) return Role::goal;
    return degrees >= 75 && degrees <= 255 ? Role::start : Role::either;
}

/// For each hue, the chroma that stands out from the scenery: from what that hue has all over the scene.
std::array<int, hues> outstanding_chromas(const Image& image, const PixelBox& scene) {
    constexpr int cells_across = 16;
    constexpr int cells_of_scenery = 24; // two large marks touch fewer
    constexpr int sampled_rows = 128;
    std::vector<std::array<int, cells_across * cells_across>> strongest(hues);
    std::vector<Color> row(static_cast<std::size_t>(image.width));
    for (int y = scene.low.y; y <= scene.high.y; y += scene.size().y / sampled_rows | 1) {
        image.read_row(y, row.data());
        for (int x = scene.low.x; x <= scene.high.x; ++x) {
            if (chroma(row[x]) < faint_chroma) continue;
            const Pixel cell = (Pixel(x, y) - scene.low) * cells_across / scene.size();
            int& most = strongest[hue(row[x])][cell.y * cells_across + cell.x];
            most = std::max(most, chroma(row[x]));
        }
    }
    std::array<int, hues> outstanding{};
    for (int index = 0; index < hues; ++index) {
        std::array<int, cells_across * cells_across> cells{};
        for (const int near : {index, (index + 1) % hues})
            std::ranges::transform(cells, strongest[near], cells.begin(), std::ranges::max);
        std::ranges::nth_element(cells, cells.begin() + cells_of_scenery, std::greater{});
        // Scenery shades into the hues beside it.
        for (int near = index - 2; near <= index + 3; ++near) {
            int& limit = outstanding[(near + hues) % hues];
            limit = std::max(limit, cells[cells_of_scenery] * 3 / 2 + faint_chroma);
        }
    }
    return outstanding;
}

Bitmap outstanding_pixels(const Image& image, const PixelBox& scene) {
    const std::array<int, hues> outstanding = outstanding_chromas(image, scene);
    Bitmap pixels(image.width, image.height);
    std::vector<Color> row(static_cast<std::size_t>(image.width));
    for (int y = 0; y < image.height; ++y) {
        if (image.layout == Layout::rgb && greatest_chroma(image.row(y), image.width) < strong_chroma) continue;
        image.read_row(y, row.data());
        for (int x = 0; x < image.width; ++x)
            if (is_strong(row[x]) && chroma(row[x]) >= outstanding[hue(row[x])]) pixels.set({x, y});
    }
    return pixels;
}

/// Adds the patch with its blurred fringe, but not the wall beside it, into which JPEG bleeds its colour.
void add_with_fringe(Bitmap& marks, const Region& patch, const Image& image, WallTone tone) {
    constexpr int fringe_px = 2;
    const auto unlike_wall = [&](Color color) {
        return tone == WallTone::dark ? brightest(color) : 255 - darkest(color);
    };
    const Color own = image.at(middle_pixel(patch).x, middle_pixel(patch).y);
    for (const Run& run : patch.runs)
        for (int y = run.y - fringe_px; y <= run.y + fringe_px; ++y)
            for (int x = run.begin - fringe_px; x < run.end + fringe_px; ++x) {
                if (!marks.contains({x, y}) || marks.test({x, y})) continue;
                const Color color = image.at(x, y);
                if (chroma(color) < faint_chroma || 5 * unlike_wall(color) < 3 * unlike_wall(own)) continue;
                const int apart = (hue(color) - hue(own) + hues) % hues;
                if (std::min(apart, hues - apart) <= hues / 8) marks.set({x, y});
            }
}

} // namespace

std::vector<ColorMark> find_color_marks(const Image& image, WallTone tone, const PixelBox& scene) {
    if (!has_color(image) || is_rainbow(image)) return {};
    const int largest = std::max(image.width, image.height) / 4;
    Bitmap pixels(image.width, image.height);
    for (const Region& patch : find_regions(outstanding_pixels(image, scene), Connectivity::eight))
        if (extent(patch) <= largest) add_with_fringe(pixels, patch, image, tone);

    std::vector<ColorMark> marks;
    for (Region& shape : find_regions(pixels, Connectivity::eight)) {
        const Pixel middle = middle_pixel(shape);
        marks.push_back({std::move(shape), role_of(image.at(middle.x, middle.y))});
    }
    return marks;
}

} // namespace diorama::maze
