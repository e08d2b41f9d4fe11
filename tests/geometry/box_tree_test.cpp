#include "base/random.hpp"
#include "geometry/box_tree.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace diorama;

namespace {

Vec3 random_point(Random& random, double size) {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = random.uniform(0, size);
    return point;
}

} // namespace

TEST_CASE("the box tree finds what a scan of all boxes finds") {
    Random random(7);
    for (const std::size_t count : {0U, 1U, 2U, 37U, 9000U}) {
        std::vector<Box3> boxes(count);
        for (Box3& box : boxes) {
            box.low = random_point(random, 100);
            box.high = box.low + random_point(random, 20);
        }
        const BoxTree tree(boxes);
        for (int trial = 0; trial < 20; ++trial) {
            const Vec3 point = random_point(random, 140);
            std::vector<std::uint32_t> holding;
            double nearest = 1e9;
            for (std::uint32_t i = 0; i < count; ++i) {
                if (boxes[i].contains(point)) holding.push_back(i);
                nearest = std::min(nearest, boxes[i].distance_squared(point));
            }

            std::vector<std::uint32_t> found;
            tree.search([&](const Box3& box) { return box.contains(point); },
                        [&](std::uint32_t index) { return found.push_back(index), true; });
            std::ranges::sort(found);
            CHECK(found == holding);

            double best = 1e9;
            tree.search_near(point, best, [&](std::uint32_t index) {
                return best = std::min(best, boxes[index].distance_squared(point));
            });
            CHECK(best == nearest);
        }
    }
}
