#include "wire/scene.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"
#include "geometry/polyline.hpp"
#include "wire/shapes.hpp"
#include "wire/weld.hpp"

#include <doctest/doctest.h>

using namespace diorama;
using namespace diorama::wire;

namespace {

Subject scene_of(Model model, const SubjectOptions& options = {}) {
    Subject scene;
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

} // namespace

TEST_CASE("the built-in solids have the edges that Euler's formula gives them, and no diagonals") {
    CHECK(scene_of(make_shape(Shape::cube, UpAxis::y)).edge_count == 12);
    CHECK(scene_of(make_shape(Shape::grid, UpAxis::y)).edge_count == 220);
    for (const Shape shape : {Shape::cube, Shape::pyramid, Shape::tetrahedron, Shape::sphere, Shape::torus}) {
        const Subject scene = scene_of(make_shape(shape, UpAxis::z));
        CHECK(scene.vertex_count + scene.face_count - scene.edge_count == (shape == Shape::torus ? 0 : 2));
    }
}

TEST_CASE("equal positions are one vertex, and unused ones do not count") {
    const Subject scene =
        scene_of({.positions = {{0, 0, 0}, {1, 0, 0}, {-0.0F, 0, 0}, {1e10, 0, 0}}, .lines = {{0, 1}, {1, 2}, {0, 2}}});
    CHECK(scene.vertex_count == 2);
    CHECK(scene.edge_count == 1);
    CHECK(scene.bounds.high.x == 1);
}

TEST_CASE("a later model is turned to stand as the first does") {
    Subject scene = scene_of({.positions = {{0, 0, 0}}, .points = {0}, .up = UpAxis::y});
    add_model(scene, {.positions = {{1, 2, 3}}, .points = {0}, .up = UpAxis::z}, {});
    CHECK(scene.positions[scene.parts[1].dots[0]] == glm::vec3(1, 3, -2));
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
