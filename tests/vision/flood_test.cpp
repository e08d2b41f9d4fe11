#include "vision/flood.hpp"
#include "vision/opencv.hpp"

#include <doctest/doctest.h>

using namespace diorama;

TEST_CASE("the shortest path is as short without the dead ends") {
    cv::RNG random(1);
    const auto below = [&](int bound) { return random.uniform(0, bound); };
    std::size_t removed = 0;
    int joined = 0;
    for (int round = 0; round < 200; ++round) {
        Bitmap floor(100, 40);
        for (int room = 0; room < 90; ++room) {
            const Pixel corner{below(100), below(40)};
            const Pixel size = room % 2 == 0 ? Pixel{below(30), below(3)} : Pixel{below(3), below(15)};
            floor.fill(corner, corner + size, true);
        }
        const Pixel from = nearest_set(floor, {10, 20}, 100).value_or(Pixel());
        const Pixel to = nearest_set(floor, {90, 20}, 100).value_or(Pixel());
        const Bitmap rest = without_dead_ends(floor, from, to);
        const std::size_t length = shortest_path(floor, from, to).size();
        CHECK(shortest_path(rest, from, to).size() == length);
        removed += floor.count() - rest.count();
        joined += length > 0 ? 1 : 0;
    }
    CHECK(removed > 0);
    CHECK(joined > 20);
}
