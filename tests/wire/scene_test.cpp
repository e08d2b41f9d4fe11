#include "wire/scene.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"
#include "geometry/polyline.hpp"
#include "wire/shapes.hpp"
#include "wire/triangulate.hpp"
#include "wire/weld.hpp"

#include <doctest/doctest.h>

using namespace diorama;
using namespace diorama::wire;

namespace {

Scene scene_of(Model model, const SceneOptions& options = {}) {
    Scene scene;
    add_model(scene, std::move(model), options);
    return scene;
}

void add_face(Model& model, const std::vector<Vec2>& outline) {
    for (const Vec2& corner : outline) {
        model.corners.push_back(static_cast<std::uint32_t>(model.positions.size()));
        model.positions.emplace_back(corner.x, 3, corner.y);
    }
    model.end_face();
}

double triangulated_area(const std::vector<Vec2>& outline) {
    Model model;
    add_face(model, outline);
    model = weld(model);
    double area = 0;
    for (const auto& [a, b, c] : triangulate(model))
        area +=
            glm::length(glm::cross(model.positions[b] - model.positions[a], model.positions[c] - model.positions[a])) /
            2;
    return area;
}

} // namespace

TEST_CASE("the built-in solids have the edges that Euler's formula gives them, and no diagonals") {
    CHECK(scene_of(make_shape(Shape::cube, UpAxis::y)).edge_count == 12);
    CHECK(scene_of(make_shape(Shape::grid, UpAxis::y)).edge_count == 220);
    for (const Shape shape : {Shape::cube, Shape::pyramid, Shape::tetrahedron, Shape::sphere, Shape::torus}) {
        const Scene scene = scene_of(make_shape(shape, UpAxis::z));
        CHECK(scene.vertex_count + scene.face_count - scene.edge_count == (shape == Shape::torus ? 0 : 2));
    }
}

TEST_CASE("equal positions are one vertex, and unused ones do not count") {
    const Scene scene =
        scene_of({.positions = {{0, 0, 0}, {1, 0, 0}, {-0.0F, 0, 0}, {1e10, 0, 0}}, .lines = {{0, 1}, {1, 2}, {0, 2}}});
    CHECK(scene.vertex_count == 2);
    CHECK(scene.edge_count == 1);
    CHECK(scene.bounds.high.x == 1);
}

TEST_CASE("a later model is turned to stand as the first does") {
    Scene scene = scene_of({.positions = {{0, 0, 0}}, .points = {0}, .up = UpAxis::y});
    add_model(scene, {.positions = {{1, 2, 3}}, .points = {0}, .up = UpAxis::z}, {});
    CHECK(scene.positions[scene.parts[1].dots[0]] == glm::vec3(1, 3, -2));
}

TEST_CASE("triangles cover a polygon exactly, concave or cut through to a hole") {
    CHECK(triangulated_area({{0, 0}, {2, 1}, {4, 0}, {2, 3}}) == doctest::Approx(4));
    CHECK(triangulated_area({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 2}, {0, 2}}) == doctest::Approx(4));
    CHECK(triangulated_area({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}) ==
          doctest::Approx(12));
    Random random(5);
    for (const int count : {5, 6, 9, 40, 2000}) {
        std::vector<Vec2> star;
        for (int corner = 0; corner < count; ++corner) {
            const auto [sin, cos] = maths::sin_cos_deg(360.0 * corner / count);
            star.push_back(Vec2(cos, sin) * random.uniform(1, 9));
        }
        CHECK(triangulated_area(star) == doctest::Approx(signed_area(star)));
        CHECK(triangulated_area({star.rbegin(), star.rend()}) == doctest::Approx(signed_area(star)));
    }
}

TEST_CASE("features are creases and borders, whatever the winding and the rounding") {
    const auto feature_count = [](Model model) {
        return scene_of(std::move(model), {.edges = EdgeChoice::feature}).parts[0].edges.size();
    };
    CHECK(feature_count(make_shape(Shape::cube, UpAxis::y)) == 12);
    CHECK(feature_count(make_shape(Shape::sphere, UpAxis::y)) == 0);
    CHECK(feature_count(make_shape(Shape::grid, UpAxis::y)) == 40);

    Model square;
    add_face(square, {{0, 0}, {1, 0}, {1, 1}});
    add_face(square, {{1e-17, 0}, {0, 1}, {1, 1}});
    CHECK(feature_count(square) == 4);
    square.lines = {{0, 2}};
    CHECK(feature_count(square) == 5);
}
