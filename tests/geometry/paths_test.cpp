#include "base/random.hpp"
#include "geometry/crossings.hpp"
#include "geometry/polyline.hpp"
#include "geometry/rings.hpp"
#include "geometry/spline.hpp"

#include <doctest/doctest.h>

namespace diorama {
namespace {

using doctest::Approx;
using Path = std::vector<Vec2>;

const Path square{{0, 0}, {4, 0}, {4, 4}, {0, 4}};

TEST_CASE("a path is measured and walked, open or closed") {
    CHECK(path_length(square, false) == 12);
    CHECK(distances_along(square, true) == std::vector<double>{0, 4, 8, 12, 16});
    CHECK(point_along(square, distances_along(square, true), -1) == Vec2{0, 1});
    CHECK(point_along(square, distances_along(square, false), 99) == Vec2{0, 4});
    CHECK(resample(square, false, 5.5) == Path{{0, 0}, {4, 2}, {0, 4}});
    CHECK(resample(square, true, 2).size() == 8);
    CHECK(signed_area(square) == 16);
}

TEST_CASE("simplifying keeps the corners alone") {
    CHECK(simplify(resample(square, true, 1), true, 0.1) == std::vector<std::size_t>{0, 4, 8, 12});
    CHECK(simplify(Path{{0, 0}, {5, 0.05}, {9, 0}}, false, 0.1) == std::vector<std::size_t>{0, 2});
}

TEST_CASE("smoothing leaves a steady rise alone, and evens out a ripple") {
    const std::vector<double> rise = smooth(std::vector<double>{0, 1, 2, 3, 4}, false, 2);
    for (std::size_t i = 0; i < rise.size(); ++i) CHECK(rise[i] == Approx(i));
    for (const double value : smooth(std::vector<double>{0, 2, 0, 2, 0, 2, 0, 2}, true, 1.5))
        CHECK(value == Approx(1).epsilon(0.01));
}

TEST_CASE("a path that passes through one of its own points crosses once") {
    const auto crossings = self_crossings({{-1, -1}, {0, 0}, {1, 1}, {1, -1}, {0, 0}, {-1, 1}}, true);
    REQUIRE(crossings.size() == 1);
    CHECK(crossings[0].position == Vec2{0, 0});
    CHECK(self_crossings(square, true).empty());
}

TEST_CASE("the search finds the crossings that trying every pair finds") {
    Random random(1);
    Path walk{{0, 0}};
    while (walk.size() < 300) walk.push_back(walk.back() + Vec2{random.normal(), random.normal()});
    std::size_t expected = 0;
    for (std::size_t i = 1; i < walk.size(); ++i)
        for (std::size_t j = i + 2; j < walk.size(); ++j)
            expected += segments_cross(walk[i - 1], walk[i], walk[j - 1], walk[j]) ? 1 : 0;
    CHECK(expected > 50);
    CHECK(self_crossings(walk, false).size() == expected);
}

TEST_CASE("the uniform spline is Catmull-Rom with doubled ends") {
    const auto cubics = spline_through({{0, 0, 0}, {16, 0, 0}, {16, 16, 32}, {0, 16, 0}}, false, SplineKind::uniform);
    // Half way, the four points weigh -1, 9, 9 and -1 sixteenths.
    CHECK(cubics[0].at(0.5) == Vec3{8, -1, -2});
    CHECK(cubics[1].at(0.5) == Vec3{18, 8, 18});
}

TEST_CASE("the centripetal spline is smooth, and does not turn back between close points") {
    const std::vector<Vec3> points{{0, 0, 0}, {30, 10, 0}, {31, 10, 0}, {90, 0, 0}};
    const auto cubics = spline_through(points, false, SplineKind::centripetal);
    CHECK(glm::distance(glm::normalize(cubics[0].velocity(1)), glm::normalize(cubics[1].velocity(0))) < 1e-12);
    CHECK(cubics[1].velocity(0.5).x > 0);
    CHECK(spline_through(points, false, SplineKind::uniform)[1].velocity(0.5).x < 0);
}

TEST_CASE("rings of any sizes are joined by one triangle for each side") {
    for (const std::uint32_t first : {0, 3, 8}) {
        for (const std::uint32_t second : {3, 5, 8}) {
            // Unrolled, the two rings bound a trapezium of height 1, which the triangles must tile.
            double area = 0;
            std::uint32_t count = 0;
            stitch_rings(first, second, [&](RingPoint a, RingPoint b, RingPoint c) {
                const double own = signed_area({{a.step, a.ring}, {b.step, b.ring}, {c.step, c.ring}});
                CHECK(own > 0);
                area += own;
                ++count;
            });
            CHECK(count == first + second);
            CHECK(2 * area == first + second);
        }
    }
}

} // namespace
} // namespace diorama
