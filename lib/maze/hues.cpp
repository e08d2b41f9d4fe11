#include "maze/hues.hpp"

#include <algorithm>
#include <array>

namespace diorama::maze {

int hue(Color color) {
    const int span = chroma(color);
    int turn = 4 * span + color.red - color.green; // six spans make the circle
    if (brightest(color) == color.green) turn = 2 * span + color.blue - color.red;
    if (brightest(color) == color.red) turn = 6 * span + color.green - color.blue;
    return (turn * hues + 3 * span) / (6 * span) % hues;
}

bool has_color(const Image& image) {
    if (image.layout == Layout::palette1) return false;
    return image.layout == Layout::rgb || std::ranges::any_of(image.palette, is_strong);
}

bool is_rainbow(const Image& image) {
    constexpr int sampled_rows = 32;
    constexpr int lightest_ink = 100;
    constexpr int many_hues = 5;
    if (!has_color(image)) return false;
    std::array<int, hues> of_hue{};
    int all = 0;
    int ink = 0;
    int colored = 0;
    std::vector<Color> row(static_cast<std::size_t>(image.width));
    for (int y = 0; y < image.height; y += image.height / sampled_rows | 1) {
        image.read_row(y, row.data());
        all += image.width;
        for (const Color color : row) {
            if (darkest(color) > lightest_ink) continue;
            ++ink;
            if (!is_strong(color)) continue;
            ++colored;
            ++of_hue[hue(color)];
        }
    }
    return 2 * ink < all && 5 * colored > 4 * ink &&
           std::ranges::count_if(of_hue, [&](int count) { return 25 * count > colored; }) >= many_hues;
}

} // namespace diorama::maze
