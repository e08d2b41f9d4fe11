#include "vision/chord.hpp"
#include "vision/regions.hpp"
#include "vision/threshold.hpp"

#include <doctest/doctest.h>

using namespace diorama;

namespace {

/// Stripes 3 px wide and 15 apart, under light that falls from `left` to `right`.
Image stripes(double ink, double paper, double left, double right) {
    Image grey = Image::filled(300, 200, Layout::grey);
    for (int y = 0; y < grey.height; ++y)
        for (int x = 0; x < grey.width; ++x)
            grey.row(y)[x] =
                static_cast<std::uint8_t>((x % 15 / 3 == 2 ? ink : paper) * (left + (right - left) * x / 300));
    return grey;
}

} // namespace

TEST_CASE("dilation makes squares and discs, across words and beside edges") {
    for (const Pixel centre : {Pixel(0, 0), Pixel(63, 40), Pixel(149, 79)})
        for (const int radius : {1, 6, 70}) {
            Bitmap dot(150, 80);
            dot.set(centre);
            Bitmap square(150, 80);
            square.fill(centre - radius, centre + radius, true);
            CHECK(dilated(dot, radius) == square);

            Bitmap disc(150, 80);
            for (int y = 0; y < 80; ++y)
                for (int x = 0; x < 150; ++x)
                    if (const Pixel gap = Pixel(x, y) - centre; gap.x * gap.x + gap.y * gap.y <= radius * (radius + 1))
                        disc.set({x, y});
            CHECK(dilated_round(dot, radius) == disc);
        }
}

TEST_CASE("regions know their area, edge and box, and whether corners join them") {
    Bitmap bitmap(100, 20);
    bitmap.fill({60, 2}, {69, 11}, true);
    bitmap.fill({62, 4}, {67, 9}, false);
    bitmap.set({70, 12});

    const std::vector<Region> apart = find_regions(bitmap, Connectivity::four);
    REQUIRE(apart.size() == 2);
    CHECK(apart[0].area == 100 - 36);
    CHECK(apart[0].perimeter == 40 + 24);
    CHECK(apart[0].low == Pixel(60, 2));
    CHECK(apart[0].high == Pixel(69, 11));
    CHECK(find_regions(bitmap, Connectivity::eight).size() == 1);
}

TEST_CASE("ink is found where the shaded paper is darker than the lit ink") {
    const Image even = even_out_lighting(stripes(120, 250, 1, 0.3));
    CHECK(at_or_below(even, find_tones(even).middle()) == at_or_below(stripes(0, 255, 1, 1), 0));
}

TEST_CASE("even light is left alone") {
    CHECK(even_out_lighting(stripes(190, 240, 1, 1)).bytes == stripes(190, 240, 1, 1).bytes);
}

TEST_CASE("the thinner tone is the ink, in any light") {
    CHECK_FALSE(has_light_ink(stripes(100, 200, 1, 0.3)));
    CHECK(has_light_ink(stripes(200, 100, 1, 0.3)));
}

TEST_CASE("the shortest chord is the width of a bar, and of the gap between two") {
    Bitmap bars(60, 40);
    bars.fill({0, 5}, {59, 11}, true);
    bars.fill({0, 24}, {59, 30}, true);
    CHECK(shortest_chord(bars, {30, 6}, 100) == 7);
    CHECK(shortest_chord(bars, {30, 14}, 100, false) == 12);
    CHECK(shortest_chord(bars, {30, 14}, 5, false) == 5);
}

TEST_CASE("pixels are counted in a box, as far as it lies in the bitmap") {
    Bitmap bitmap(100, 10);
    bitmap.fill({60, 2}, {99, 4}, true);
    CHECK(bitmap.count({62, 3}, {66, 8}) == 5 * 2);
    CHECK(bitmap.count({-5, -5}, {200, 200}) == 40 * 3);
    CHECK(bitmap.count({120, 2}, {130, 4}) == 0);
}
