#include "wire/linework.hpp"

#include "base/random.hpp"
#include "geometry/polyline.hpp"
#include "support/errors.hpp"
#include "wire/chains.hpp"
#include "wire/overlaps.hpp"
#include "wire/shapes.hpp"
#include "wire/shot.hpp"

using namespace diorama;
using namespace diorama::wire;
using doctest::Approx;

namespace {

constexpr Size size{400, 400};

/// Down the z axis, at ten pixels to a unit.
const Camera front{.eye = {0, 0, 100}, .half_height = 20, .orthographic = true};

Subject scene_of(const std::vector<Model>& models, EdgeChoice edges = EdgeChoice::all) {
    Subject scene;
    for (const Model& model : models) add_model(scene, model, {.edges = edges, .faces_hide = true});
    return scene;
}

Model line(glm::vec3 from, glm::vec3 to) {
    return {.positions = {from, to}, .lines = {{0, 1}}};
}

std::vector<Linework> traced(const Subject& scene, const Camera& camera, Precision precision = Precision::exact) {
    return trace(scene, camera, {.size = size, .hidden = Hidden::dim, .precision = precision});
}

double length_of(const Marks& marks) {
    double length = 0;
    for (const Stroke& stroke : marks.strokes) length += glm::distance(stroke.from, stroke.to);
    return length;
}

Box2 outline_of(const Subject& scene, const Shot& shot, std::size_t frames) {
    Box2 box;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const std::vector<Linework> parts = trace(scene, shot.camera(frame), {.size = shot.size(), .overscan_px = 100});
        for (const Stroke& stroke : parts[0].visible.strokes)
            for (const glm::vec2 end : {stroke.from, stroke.to}) box.add(Vec2(end));
    }
    return box;
}

} // namespace

TEST_CASE("a face hides just the part of a line that is behind it") {
    const Model wall{
        .positions = {{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}}, .corners = {0, 1, 2, 3}, .face_ends = {4}};
    for (const Precision precision : {Precision::exact, Precision::pixel}) {
        const auto hidden_px = [&](const Model& model) {
            return length_of(traced(scene_of({wall, model}), front, precision)[1].hidden);
        };
        CHECK(hidden_px(line({-15, 1, -3}, {15, 1, -3})) == Approx(100).epsilon(0.01));
        CHECK(hidden_px(line({-15, 1, -0.01}, {15, 1, -0.01})) == Approx(100).epsilon(0.01));
        CHECK(hidden_px(line({-8, 1, 10}, {8, 1, -6})) == Approx(30).epsilon(0.02)); // it pierces the wall at x = 2
        CHECK(hidden_px(line({-15, 1, 0}, {15, 2, 0})) == 0);
        CHECK(hidden_px(line({-15, 1, 3}, {15, 1, 3})) == 0);
    }
}

TEST_CASE("from any side, an edge of a convex solid is visible where one of its faces is") {
    const Subject cube = scene_of({make_shape(Shape::cube, UpAxis::y)});
    Random random(3);
    for (int round = 0; round < 30; ++round) {
        Vec3 eye;
        for (int axis = 0; axis < 3; ++axis) eye[axis] = random.uniform(14, 60);
        eye[round % 3] *= -1;
        const Camera camera{.eye = eye, .axes = camera_axes(eye, UpAxis::y), .half_height = 1};
        const Linework exact = traced(cube, camera)[0];
        CHECK(exact.visible.strokes.size() == 9);
        CHECK(exact.hidden.strokes.size() == 3);
        CHECK(length_of(traced(cube, camera, Precision::pixel)[0].visible) ==
              Approx(length_of(exact.visible)).epsilon(0.01));
    }
}

TEST_CASE("a long lens hides as finely as a short one") {
    const Subject scene = scene_of({make_shape(Shape::cube, UpAxis::y), line({-5, 0, 9.8}, {5, 0, 9.8})});
    for (const Precision precision : {Precision::exact, Precision::pixel})
        CHECK(traced(scene, {.eye = {0, 0, 2e4}, .half_height = 1e-3}, precision)[1].visible.strokes.empty());
}

TEST_CASE("the depth map agrees with the exact test on solids that cut each other, from outside and from among them") {
    const Subject scene = scene_of({make_shape(Shape::torus, UpAxis::y), make_shape(Shape::tetrahedron, UpAxis::y)});
    for (const Vec3 eye : {Vec3(12, 14, 25), Vec3(-30, 2, 5), Vec3(1, 4, 9)}) {
        const Camera camera{.eye = eye, .axes = camera_axes(eye, UpAxis::y), .half_height = 0.5};
        const double exact = length_of(traced(scene, camera)[0].visible);
        CHECK(exact > 500);
        CHECK(length_of(traced(scene, camera, Precision::pixel)[0].visible) == Approx(exact).epsilon(0.02));
    }
}

TEST_CASE("what passes behind the eye is cut, and still hides") {
    const Model floor{.positions = {{-50, -1, 50}, {50, -1, 50}, {0, -1, -90}}, .corners = {0, 1, 2}, .face_ends = {3}};
    const Subject scene = scene_of({floor, line({0, -1, 50}, {0, -1, -20}), line({0, -2, 50}, {0, -2, -20})});
    for (const Precision precision : {Precision::exact, Precision::pixel}) {
        const std::vector<Linework> parts = traced(scene, Camera{}, precision);
        CHECK(length_of(parts[1].visible) == Approx(190));
        CHECK(parts[2].visible.strokes.empty());
    }
}

TEST_CASE("the features of a sphere are its outline") {
    const Subject sphere = scene_of({make_shape(Shape::sphere, UpAxis::y)}, EdgeChoice::feature);
    CHECK(length_of(remove_overlaps(traced(sphere, front))[0].visible) == Approx(628.3).epsilon(0.01));
}

TEST_CASE("no stretch is drawn twice, and a square is one stroke of the pen") {
    const Subject scene = scene_of({make_shape(Shape::cube, UpAxis::y), line({0, 10, 12}, {15, 10, 12})});
    const std::vector<Linework> parts = remove_overlaps(traced(scene, front));
    CHECK(length_of(parts[0].visible) == Approx(700));
    CHECK(length_of(parts[1].visible) == Approx(150));
    CHECK(parts[0].hidden.strokes.empty());
    std::vector<double> lengths;
    for_each_chain(parts[0].visible.strokes, [&](const auto& chain) { lengths.push_back(path_length(chain, false)); });
    CHECK(lengths == std::vector<double>{700});
}

TEST_CASE("short strokes are dashed as one line") {
    std::vector<Stroke> strokes(100);
    for (int x = 0; x < 100; ++x) strokes[x] = {glm::vec2(x, 0), glm::vec2(x + 1, 0)};
    int dashes = 0;
    for_each_dash(strokes, 10, [&](const std::vector<Vec2>& dash) {
        CHECK((dash.front().x + dash.back().x) / 2 == Approx(5 + 10 * dashes++));
        CHECK(path_length(dash, false) == Approx(5.5));
    });
    CHECK(dashes == 10);
}

TEST_CASE("framing is tight and centred over the whole animation") {
    const Subject scene = scene_of({make_shape(Shape::pyramid, UpAxis::y)});
    for (const bool orthographic : {false, true}) {
        for (const std::size_t frames : {1, 24}) {
            const Shot shot({.size = {600, 300},
                             .frames = frames,
                             .aim = {.orthographic = orthographic},
                             .spins = {{1, 7}, {0, 3}},
                             .move = Vec3(0.3, 0, 0)},
                            scene, 0);
            const Box2 outline = outline_of(scene, shot, frames);
            CHECK(outline.size().y == Approx(270));
            CHECK(glm::distance(outline.centre(), Vec2(300, 150)) < 1);
        }
    }
}

TEST_CASE("spins apply in the order written") {
    const auto eye_after = [](std::vector<Spin> spins) {
        return Motion{.spins = std::move(spins)}.undo({.eye = {0, 0, 1}}, 1).eye;
    };
    // The side that ends up facing +z began as +y when the turn about x comes last, and as -x when it comes first.
    CHECK(eye_after({{1, 90}, {0, 90}}) == Vec3(0, 1, 0));
    CHECK(eye_after({{0, 90}, {1, 90}}) == Vec3(-1, 0, 0));
}

TEST_CASE("the camera keeps a path's time, and looks along it") {
    const CameraPath path = read_camera_path({"path", "t,x,y,z\n0,0,0,0\n1,0,100,0\n4,0,200,0\n"});
    const Camera camera = ride({}, path, {.eye_height = 2}, 0.25, UpAxis::y);
    CHECK(camera.eye == Vec3(0, 2, -100));
    CHECK(camera.axes[2].z > 0.99);
    const auto refusal = [](const char* text) {
        return testing::error_of([&] { return read_camera_path({"path", text}); });
    };
    CHECK(refusal("t,x,y\n1,0,0\n0,1,1\n") == doctest::Contains("path:3: the time runs backwards"));
    CHECK(refusal("x,y\n1,1\n1,1\n") == doctest::Contains("goes nowhere"));
}
