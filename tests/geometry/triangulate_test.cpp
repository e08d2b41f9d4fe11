#include "geometry/triangulate.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"
#include "geometry/polyline.hpp"

#include <doctest/doctest.h>

using namespace diorama;
using doctest::Approx;
using Outline = std::vector<Vec2>;

namespace {

/// Triangles that overlap or turn over make it too large.
double covered_area(const Outline& outline, const std::vector<Outline>& holes = {}) {
    Outline points = outline;
    for (const Outline& hole : holes) points.insert(points.end(), hole.begin(), hole.end());
    double area = 0;
    for (const auto& [a, b, c] : triangulate(outline, holes))
        area += std::abs(cross(points[b] - points[a], points[c] - points[a])) / 2;
    return area;
}

Outline random_star(Random& random, int count, Vec2 centre, double inner, double outer) {
    Outline star;
    for (int corner = 0; corner < count; ++corner) {
        const auto [sin, cos] = maths::sin_cos_deg(360.0 * corner / count);
        star.push_back(centre + Vec2(cos, sin) * random.uniform(inner, outer));
    }
    return star;
}

} // namespace

TEST_CASE("triangles cover a polygon exactly, concave or cut through to a hole") {
    CHECK(covered_area({{0, 0}, {2, 1}, {4, 0}, {2, 3}}) == Approx(4));
    CHECK(covered_area({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 2}, {0, 2}}) == Approx(4));
    CHECK(covered_area({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}) == Approx(12));
    Random random(5);
    for (const int count : {5, 6, 9, 40, 2000}) {
        const Outline star = random_star(random, count, Vec2(0), 1, 9);
        CHECK(covered_area(star) == Approx(signed_area(star)));
        CHECK(covered_area({star.rbegin(), star.rend()}) == Approx(signed_area(star)));
    }
}

TEST_CASE("holes stay open, in rows or scattered") {
    Random random(6);
    for (int round = 0; round < 100; ++round) {
        const Outline outline = random_star(random, 12, Vec2(0), 12, 30);
        std::vector<Outline> holes;
        double area = signed_area(outline);
        for (int cell = 0; cell < 16; ++cell) {
            const Vec2 at = Vec2(glm::ivec2(cell % 4, cell / 4)) * 4.0 - 6.0;
            holes.push_back(round % 2 == 0 ? random_star(random, 7, at, 0.3, 1.9)
                                           : Outline{at, at + Vec2(1, 0), at + 1.0, at + Vec2(0, 1)});
            area -= signed_area(holes.back());
        }
        CHECK(covered_area(outline, holes) == Approx(area).epsilon(1e-9));
    }
}

TEST_CASE("the triangles of a face in space keep its winding") {
    const std::vector<Vec3> face{{0, 3, 0}, {2, 3, 1}, {4, 3, 0}, {4, 3, 2}, {2, 3, 3}};
    std::vector<Triangle> triangles;
    triangulate_face(face, triangles);
    REQUIRE(triangles.size() == 3);
    for (const auto& [a, b, c] : triangles) CHECK(glm::cross(face[b] - face[a], face[c] - face[a]).y < 0);
}
