#include "draw/coverage.hpp"

#include "base/maths.hpp"
#include "geometry/polyline.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

using namespace diorama;

namespace {

Image drawn(Vec2 from, Vec2 to, Pen pen = {}, int side = 100) {
    Image plane = Image::filled(side, side, Layout::grey);
    cover_line(plane, from, to, pen);
    return plane;
}

double inked_area(const Image& plane) {
    return std::accumulate(plane.bytes.begin(), plane.bytes.end(), 0.0) / 255;
}

} // namespace

TEST_CASE("a line between two rows of pixels shares its ink between them") {
    CHECK(drawn({10, 20.5}, {90, 20.5}).row(20)[50] == 255);
    CHECK(drawn({10, 20.5}, {90, 20.5}).row(21)[50] == 0);
    CHECK(drawn({10, 20.75}, {90, 20.75}).row(20)[50] == 191);
    CHECK(drawn({10, 20.75}, {90, 20.75}).row(21)[50] == 64);
}

TEST_CASE("a line of any width and direction covers its own area, and nothing out of reach") {
    for (const double width : {0.5, 1.0, 1.5, 7.0}) {
        for (int degrees = 3; degrees < 360; degrees += 29) {
            const auto [sin, cos] = maths::sin_cos_deg(degrees);
            const Vec2 from = Vec2(50.3, 49.6) - Vec2(cos, sin) * 35.0;
            const Vec2 to = Vec2(50.3, 49.6) + Vec2(cos, sin) * 35.0;
            const Image plane = drawn(from, to, {width});
            CHECK(inked_area(plane) == doctest::Approx(70 * width + maths::pi * width * width / 4).epsilon(0.02));
            double farthest = 0;
            for (int y = 0; y < 100; ++y)
                for (int x = 0; x < 100; ++x)
                    if (plane.row(y)[x] > 0)
                        farthest = std::max(farthest, distance_to_segment(Vec2(x, y) + 0.5, from, to));
            CHECK(farthest < width / 2 + 1.5);
        }
    }
}

TEST_CASE("a point is a disc") {
    CHECK(inked_area(drawn({50.2, 50.9}, {50.2, 50.9}, {20})) == doctest::Approx(100 * maths::pi).epsilon(0.01));
    CHECK(inked_area(drawn({50, 50}, {50, 50})) == doctest::Approx(1).epsilon(0.02));
}

TEST_CASE("lines are cut at the edge of the plane, however far they run and however small it is") {
    CHECK(inked_area(drawn({-1e9, 30.5}, {1e9, 30.5})) == doctest::Approx(100));
    CHECK(inked_area(drawn({1.5, -1e9}, {1.5, 1e9}, {}, 3)) == doctest::Approx(3));
    CHECK(inked_area(drawn({-50, 40}, {40, -50}, {3})) == 0);
}

TEST_CASE("many lines at once are the same as one by one in the other order") {
    std::vector<Stroke> lines(80);
    for (int index = 0; index < 80; ++index) lines[index] = {glm::vec2(index * 1.3, 50), glm::vec2(70, index * 1.1)};
    Image together = Image::filled(100, 100, Layout::grey);
    Image apart = together;
    cover_lines(together, lines, {});
    std::ranges::reverse(lines);
    for (const Stroke& line : lines) cover_line(apart, line.from, line.to, {});
    CHECK(together.bytes == apart.bytes);
}
