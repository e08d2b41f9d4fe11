#include "vision/thinning.hpp"

#include "base/random.hpp"
#include "vision/regions.hpp"

#include <doctest/doctest.h>

using namespace diorama;

TEST_CASE("a bar thins to its middle row, across the seams between words") {
    Bitmap bar(200, 21);
    bar.fill({10, 6}, {189, 14}, true);

    const std::vector<Region> lines = find_regions(thin(bar), Connectivity::eight);

    REQUIRE(lines.size() == 1);
    CHECK(lines[0].low == Pixel(14, 10));
    CHECK(lines[0].high == Pixel(185, 10));
}

TEST_CASE("thinning keeps every piece and every hole, and has nothing left to do") {
    Random random(7);
    const auto up_to = [&](int end) { return static_cast<int>(random.below(static_cast<std::uint64_t>(end))); };
    for (int round = 0; round < 30; ++round) {
        Bitmap blots(150, 90);
        for (int blot = 0; blot < 60; ++blot) {
            const Pixel low{1 + up_to(125), 1 + up_to(70)};
            blots.fill(low, low + Pixel{up_to(22), up_to(17)}, blot % 4 != 3);
        }

        Bitmap lines = thin(blots);

        CHECK(find_regions(lines, Connectivity::eight).size() == find_regions(blots, Connectivity::eight).size());
        CHECK(find_regions(inverted(lines), Connectivity::four).size() ==
              find_regions(inverted(blots), Connectivity::four).size());
        CHECK(thin(lines) == lines);
        lines -= blots;
        CHECK(lines.count() == 0);
    }
}
