#include "geometry/box.hpp"
#include "plant/picture/cover.hpp"
#include "plant/picture/limb_outline.hpp"

#include <doctest/doctest.h>

#include <array>

using namespace diorama;
using namespace diorama::plant;

namespace {

std::array<Vec2, 4> patch(Vec2 low, Vec2 high) {
    return {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}};
}

double enclosed_area(const std::vector<Vec2>& outline) {
    double twice = 0;
    for (std::size_t index = 0; index < outline.size(); ++index)
        twice += cross(outline[index], outline[(index + 1) % outline.size()]);
    return std::abs(twice) / 2;
}

} // namespace

TEST_CASE("a shape is hidden only where those in front cover all of it") {
    Cover cover({100, 50});
    CHECK(cover.add(patch({10, 10}, {20, 30})));
    CHECK(cover.add(patch({20, 10}, {30, 30})));
    CHECK_FALSE(cover.add(patch({15, 15}, {25, 25})));
    CHECK(cover.add(patch({15, 15}, {30.5, 25})));
    CHECK(cover.add(patch({-20, 40}, {120, 70})));
    CHECK_FALSE(cover.add(patch({90, 45}, {140, 90})));

    // A triangle covers its own half of its box.
    CHECK(cover.add(std::array{Vec2{50, 0}, Vec2{80, 0}, Vec2{50, 30}}));
    CHECK_FALSE(cover.add(patch({52, 2}, {60, 10})));
    CHECK(cover.add(patch({70, 20}, {78, 28})));
}

TEST_CASE("a straight limb's outline is its length times its width, and round ends unless cut") {
    const std::array<LimbJoint, 3> limb{{{{0, 0}, 5}, {{50, 0}, 5}, {{100, 0}, 5}}};
    const double end_area = 6 * 5 * 5 * 0.5 / 2; // six triangles with 30 degrees between two radii
    CHECK(enclosed_area(limb_outlines(limb, false).at(0)) == doctest::Approx(1000 + 2 * end_area).epsilon(1e-4));
    CHECK(enclosed_area(limb_outlines(limb, true).at(0)) == doctest::Approx(1000 + end_area).epsilon(1e-4));
    CHECK(bounds_of(limb_outlines(limb, true).at(0)).high == Vec2{100, 5});
}

TEST_CASE("an outline is parted at a sharp turn, and not at a gentle one") {
    const auto outlines = [](Vec2 end) {
        return limb_outlines(std::array<LimbJoint, 3>{{{{0, 0}, 5}, {{50, 0}, 5}, {end, 5}}}, false).size();
    };
    CHECK(outlines({100, 20}) == 1);
    CHECK(outlines({50, 50}) == 2);
    CHECK(outlines({0, 1}) == 2);
}
