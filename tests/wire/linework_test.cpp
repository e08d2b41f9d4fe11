#include "subjects.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"
#include "support/errors.hpp"
#include "wire/camera/shot.hpp"
#include "wire/output/fading.hpp"
#include "wire/strokes/dashes.hpp"
#include "wire/strokes/overlaps.hpp"
#include "wire/strokes/pen_order.hpp"
#include "wire/strokes/silhouettes.hpp"
#include "wire/visibility/facet_grid.hpp"
#include "wire/visibility/facet_tree.hpp"

#include <fmt/format.h>

using namespace diorama;
using namespace diorama::wire;
using namespace diorama::wire::testing;
using doctest::Approx;

namespace {

std::vector<Linework> traced(const Subject& subject, const Camera& camera, Precision precision = Precision::exact) {
    std::vector<Linework> layers = find_lines(Screen(subject, camera, size, 0), {Hidden::dim, precision});
    for (Linework& layer : layers) tidy_silhouettes(layer, precision);
    return layers;
}

double length_of(const Marks& marks) {
    return wire::testing::length_of(marks.strokes);
}

double length_of(const Polyline& line) {
    double length = 0;
    for (std::size_t at = 1; at < line.size(); ++at) length += glm::distance(line[at - 1], line[at]);
    return length;
}

Box2 outline_of(const Subject& subject, const Shot& shot, std::size_t frames) {
    Box2 box;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const std::vector<Linework> layers = find_lines(Screen(subject, shot.camera(frame), shot.size(), 100), {});
        for (const Stroke& stroke : layers[0].visible.strokes)
            for (const glm::vec2 end : {stroke.from, stroke.to}) box.add(Vec2(end));
    }
    return box;
}

} // namespace

TEST_CASE("a face hides just the part of a line that is behind it") {
    const Scene wall = polygon({{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}});
    for (const Precision precision : {Precision::exact, Precision::pixel}) {
        const auto hidden_px = [&](const Scene& model) {
            return length_of(traced(subject_of({wall, model}), front, precision)[1].hidden);
        };
        CHECK(hidden_px(line({-15, 1, -3}, {15, 1, -3})) == Approx(100).epsilon(0.01));
        CHECK(hidden_px(line({-15, 1, -0.01}, {15, 1, -0.01})) == Approx(100).epsilon(0.01));
        CHECK(hidden_px(line({-8, 1, 10}, {8, 1, -6})) == Approx(30).epsilon(0.02)); // it pierces the wall at x = 2
        CHECK(hidden_px(line({-15, 1, 0}, {15, 2, 0})) == 0);
        CHECK(hidden_px(line({-15, 1, 3}, {15, 1, 3})) == 0);
    }
}

TEST_CASE("from any side, an edge of a convex solid is visible where one of its faces is") {
    const Subject cube = subject_of({shape(Shape::cube)});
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
    const Subject subject = subject_of({shape(Shape::cube), line({-5, 0, 9.8}, {5, 0, 9.8})});
    for (const Precision precision : {Precision::exact, Precision::pixel})
        CHECK(traced(subject, {.eye = {0, 0, 2e4}, .half_height = 1e-3}, precision)[1].visible.strokes.empty());
}

TEST_CASE("the depth map agrees with the exact test on solids that cut each other, from outside and from among them") {
    const Subject subject = subject_of({shape(Shape::torus), shape(Shape::tetrahedron)});
    for (const Vec3 eye : {Vec3(12, 14, 25), Vec3(-30, 2, 5), Vec3(1, 4, 9)}) {
        const Camera camera{.eye = eye, .axes = camera_axes(eye, UpAxis::y), .half_height = 0.5};
        const double exact = length_of(traced(subject, camera)[0].visible);
        CHECK(exact > 500);
        CHECK(length_of(traced(subject, camera, Precision::pixel)[0].visible) == Approx(exact).epsilon(0.02));
    }
}

TEST_CASE("what passes behind the eye is cut, and still hides") {
    const Scene floor = polygon({{-50, -1, 50}, {50, -1, 50}, {0, -1, -90}});
    const Subject subject = subject_of({floor, line({0, -1, 50}, {0, -1, -20}), line({0, -2, 50}, {0, -2, -20})});
    for (const Precision precision : {Precision::exact, Precision::pixel}) {
        const std::vector<Linework> layers = traced(subject, Camera{}, precision);
        CHECK(length_of(layers[1].visible) == Approx(190));
        CHECK(layers[2].visible.strokes.empty());
    }
}

TEST_CASE("the search tree finds what testing every facet finds, among small facets and long ones") {
    Random random(5);
    const auto point = [&](double reach) {
        return Vec3{random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)};
    };
    Mesh mesh;
    for (int plate = 0; plate < 60; ++plate) {
        const double y = 0.1 * plate;
        add_polygon(mesh, {{-6, y, -6}, {6, y, -6}, {6, y, 6}, {-6, y, 6}});
        const Vec3 chip = point(12);
        add_polygon(mesh, {chip, chip + point(1), chip + point(plate % 3 == 0 ? 9 : 1)});
    }
    // A tube with a pointed roof, and a slit in both.
    constexpr int sides = 600;
    const auto rim = [](int side, double z) {
        const double angle = side * 2 * maths::pi / sides;
        return Vec3(5 * maths::cos(angle) - 3, 5 * maths::sin(angle) - 6, z);
    };
    for (int side = 0; side < sides; ++side) {
        if (side == 100) continue;
        add_polygon(mesh, {rim(side, 7), rim(side + 1, 7), rim(side + 1, 14), rim(side, 14)});
        add_polygon(mesh, {rim(side, 14), rim(side + 1, 14), {-3, -6, 16}});
    }
    const Subject subject = subject_of({scene_of(mesh)});
    for (const Vec3& eye : {Vec3(20, 14, 25), Vec3(-9, 3, 8)}) {
        const Screen screen(subject, {.eye = eye, .axes = camera_axes(eye, UpAxis::y), .half_height = 0.5}, size, 0);
        const FacetTree tree(screen);
        double worst_px = 0;
        const auto compare = [&](const Segment& segment) {
            Cover found;
            Cover wanted;
            tree.find_hidden(segment, found);
            wanted.reset(found.finest());
            screen.for_each_facet(0, screen.facet_count(), [&](std::uint32_t, const Facet& facet) {
                if (const auto span = hidden_span(segment, facet, screen.tolerance())) wanted.add(*span);
            });
            double difference = 0;
            found.for_each_span([&](Span span, bool hidden) { difference += hidden ? span.end - span.begin : 0; });
            wanted.for_each_span([&](Span span, bool hidden) { difference -= hidden ? span.end - span.begin : 0; });
            worst_px = std::max(worst_px, std::abs(difference) * glm::distance(Vec2(segment.from), Vec2(segment.to)));
        };
        for (const Edge& edge : subject.layers[0].edges) screen.with_segment(edge, compare);
        CHECK(worst_px < 0.05);
    }
}

TEST_CASE("the features of a sphere are its outline") {
    std::vector<Linework> layers =
        traced(subject_of({shape(Shape::sphere)}, {.edges = EdgeChoice::feature, .faces_hide = true}), front);
    remove_overlaps(layers);
    CHECK(length_of(layers[0].visible) == Approx(628.3).epsilon(0.01));
}

TEST_CASE("no stretch is drawn twice, and a square is one stroke of the pen") {
    std::vector<Linework> layers = traced(subject_of({shape(Shape::cube), line({0, 10, 12}, {15, 10, 12})}), front);
    remove_overlaps(layers);
    CHECK(length_of(layers[0].visible) == Approx(700));
    CHECK(length_of(layers[1].visible) == Approx(150));
    CHECK(layers[0].hidden.strokes.empty());
    const std::vector<Polyline> chains = chain(layers[0].visible.strokes);
    REQUIRE(chains.size() == 1);
    CHECK(length_of(chains[0]) == Approx(700));
}

TEST_CASE("strokes of any length on lines of any slope are merged, and hidden ones keep only what is left") {
    Random random(8);
    std::vector<Linework> layers(1);
    constexpr int lines = 200;
    for (int line = 0; line < lines; ++line) {
        const auto [sin, cos] = maths::sin_cos_deg(line * 0.9);
        const Vec2 middle{random.uniform(300, 500), random.uniform(300, 500)};
        const auto at = [&, way = Vec2(cos, sin)](double along) { return glm::vec2(middle + way * along); };
        layers[0].visible.strokes.push_back({at(0), at(100)});
        layers[0].hidden.strokes.push_back({at(130), at(-20)});
        for (int piece = 0; piece < 20; ++piece) {
            const double from = random.uniform(0, 90);
            layers[0].visible.strokes.push_back({at(from), at(from + random.uniform(1, 10))});
        }
    }
    remove_overlaps(layers);
    CHECK(length_of(layers[0].visible) == Approx(100 * lines));
    CHECK(length_of(layers[0].hidden) == Approx(50 * lines));
}

TEST_CASE("a pen draws loops that touch in one stroke, and bridges only tiny gaps") {
    const std::vector<Stroke> strokes{{{0, 0}, {9, 0}},  {{9, 0}, {9, 9}},      {{9, 9}, {0, 0}}, // a loop
                                      {{9, 9}, {20, 9}}, {{20.1F, 9}, {30, 9}}, {{31, 9}, {40, 9}}};
    const std::vector<Polyline> chains = chain_for_pen(strokes, 0.2F);
    REQUIRE(chains.size() == 2);
    CHECK(length_of(chains[0]) + length_of(chains[1]) == Approx(wire::testing::length_of(strokes) + 0.1));
}

TEST_CASE("the lifted pen goes along a shuffled row of ticks just once") {
    std::vector<Polyline> ticks;
    ticks.reserve(101);
    for (int at = 0; at < 101; ++at) ticks.push_back({glm::vec2(at * 37 % 101, 0), glm::vec2(at * 37 % 101, 50)});
    const std::vector<Polyline> ordered = order_for_pen(ticks, {0, 0}, 0.2F);
    REQUIRE(ordered.size() == ticks.size());
    double travel = 0;
    for (std::size_t at = 1; at < ordered.size(); ++at)
        travel += glm::distance(ordered[at - 1].back(), ordered[at].front());
    CHECK(travel == 100);
}

TEST_CASE("short strokes are dashed as one line") {
    std::vector<Stroke> strokes(100);
    for (int x = 0; x < 100; ++x) strokes[x] = {glm::vec2(x, 0), glm::vec2(x + 1, 0)};
    int count = 0;
    for (const Polyline& dash : chain(even_dashes(strokes, 10))) {
        CHECK((dash.front().x + dash.back().x) / 2 == Approx(5 + 10 * count++));
        CHECK(length_of(dash) == Approx(5.5));
    }
    CHECK(count == 10);
}

TEST_CASE("dashes stay where they are on an edge, whatever hides it and however it is seen") {
    const Subject subject =
        subject_of({polygon({{-4, -5, 1}, {4, -5, 1}, {4, 5, 1}, {-4, 5, 1}}), line({-10, 0, 0}, {10, 0, 0})});
    const FixedDashes dashes(subject.layers[1], subject.positions, 10, 10); // one to a unit
    for (const Vec3& eye : {Vec3(0, 0, 25), Vec3(9, 3, 22), Vec3(-14, -2, 17)}) {
        const Screen screen(subject, {.eye = eye, .axes = camera_axes(eye, UpAxis::y), .half_height = 0.8}, size, 0);
        const std::vector<Stroke> strokes =
            dashes.dashes_of(find_lines(screen, {Hidden::dash, Precision::exact, true})[1].hidden_pieces, screen);
        REQUIRE(strokes.size() >= 8);
        for (const Stroke& dash : std::span(strokes).subspan(1, strokes.size() - 2)) {
            const auto units = [&](glm::vec2 end) {
                return 20 * screen.share_along(subject.layers[1].edges[0], Vec3(end, 0));
            };
            CHECK(glm::fract((units(dash.from) + units(dash.to)) / 2) == Approx(0.5).epsilon(1e-3));
        }
    }
}

TEST_CASE("a crowd of lines fades to grey, and a line on its own stays dark") {
    std::vector<Stroke> strokes{{{10, 80.5F}, {90, 80.5F}}};
    for (int row = 0; row < 100; ++row)
        strokes.push_back({glm::vec2(10, 10 + 0.3 * row), glm::vec2(90, 10 + 0.3 * row)});
    Image plane = Image::filled(100, 100, Layout::grey);
    cover_fading_lines(plane, strokes, {}, {});
    CHECK(plane.row(80)[50] > 240);
    CHECK(plane.row(25)[50] == Approx(60).epsilon(0.2));
}

TEST_CASE("framing is tight and centred over the whole animation") {
    const Subject subject = subject_of({shape(Shape::pyramid)});
    for (const bool orthographic : {false, true}) {
        for (const std::size_t frames : {1, 24}) {
            const Shot shot({.viewport = {.size = {600, 300}},
                             .frames = frames,
                             .aim = {.orthographic = orthographic},
                             .spins = {{1, 7}, {0, 3}},
                             .move = Vec3(0.3, 0, 0)},
                            subject);
            const Box2 outline = outline_of(subject, shot, frames);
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
    const Camera camera = camera_on_path({}, path, {.eye_height = 2}, 0.25, UpAxis::y);
    CHECK(camera.eye == Vec3(0, 2, -100));
    CHECK(camera.axes[2].z > 0.99);
    const auto refusal = [](const char* text) {
        return diorama::testing::error_of([&] { return read_camera_path({"path", text}); });
    };
    CHECK(refusal("t,x,y\n1,0,0\n0,1,1\n") == doctest::Contains("path:3: the time runs backwards"));
    CHECK(read_camera_path({"path", "x [km],y,Alt\n0,0,0\n1,2,3\n"}).points[1] == Vec3(1000, 2000, 3000));
    CHECK(refusal("x,y\n1,1\n1,1\n") == doctest::Contains("goes nowhere"));
}

TEST_CASE("the camera banks with the road") {
    const CameraPath path = read_camera_path({"path", "x,y,up_x,up_y,up_z\n0,0,3,0,4\n0,100,3,0,4\n"});
    const Camera camera = camera_on_path({}, path, {.eye_height = 5}, 0, UpAxis::z);
    CHECK(glm::distance(camera.eye, Vec3(3, 0, 4)) < 1e-9);
    CHECK(glm::distance(camera.axes[0], Vec3(0.8, 0, -0.6)) < 1e-9);
}

TEST_CASE("the camera goes over a vertical loop upside down, and a drone's stays upright") {
    std::string loop = "x,y,z,closed\n";
    for (int degrees = 0; degrees < 360; degrees += 5)
        loop += fmt::format("0,{},{},1\n", 10 * maths::sin_cos_deg(degrees).sin, -10 * maths::sin_cos_deg(degrees).cos);
    const CameraPath path = read_camera_path({"path", loop});
    for (int step = 0; step < 50; ++step) {
        const Camera camera = camera_on_path({}, path, {}, step / 50.0, UpAxis::z);
        CHECK(glm::length(camera.eye) == Approx(8.5).epsilon(0.01));
        CHECK(camera.axes[0].x == Approx(1));
    }
    const CameraPath flight = read_camera_path({"path", "x,y,z\n0,0,0\n0,50,0\n0,50,50\n0,0,50\n"});
    CHECK(camera_on_path({}, flight, {}, 0.9, UpAxis::z).axes[1].z > 0.9);
}

TEST_CASE("the outline of a rough ball is drawn in long strokes, and its roughness makes no creases") {
    constexpr std::uint32_t rows = 90;
    constexpr std::uint32_t columns = 180;
    Random random(2);
    Mesh ball;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const auto [across, height] = maths::sin_cos_deg(180.0 * row / rows);
            const auto [sin, cos] = maths::sin_cos_deg(360.0 * column / columns);
            const double roughness = random.uniform(-1, 1) * (random.chance(0.02) ? 0.08 : 0.02);
            ball.positions.push_back(Vec3(across * cos, height, across * sin) * (15 + roughness * across));
            const std::uint32_t a = row * columns + column;
            const std::uint32_t b = row * columns + (column + 1) % columns;
            if (row < rows)
                ball.triangles.insert(ball.triangles.end(), {{a, b, b + columns}, {a, b + columns, a + columns}});
        }
    }
    const Subject subject = subject_of({scene_of(ball)}, {.edges = EdgeChoice::feature, .faces_hide = true});
    CHECK(subject.layers[0].edges.size() < 20);
    const Camera camera{
        .eye = {30, 20, 90}, .axes = camera_axes({30, 20, 90}, UpAxis::y), .half_height = 20, .orthographic = true};
    const std::vector<Stroke> strokes = traced(subject, camera)[0].visible.strokes;
    CHECK(wire::testing::length_of(strokes) == Approx(2 * maths::pi * 150).epsilon(0.2));
    double longest = 0;
    for (const Polyline& line : chain_for_pen(strokes, 0.2F)) longest = std::max(longest, length_of(line));
    CHECK(longest > maths::pi * 150); // half way round
}

TEST_CASE("a road that twists shows its two borders, and none of its diagonals") {
    Mesh road;
    for (std::uint32_t step = 0; step <= 100; ++step) {
        const double x = 0.1 * step - 5;
        road.positions.insert(road.positions.end(), {{x, -10, -0.4 * x}, {x, 10, 0.4 * x}});
        const std::uint32_t a = 2 * step;
        if (step < 100) road.triangles.insert(road.triangles.end(), {{a, a + 2, a + 1}, {a + 2, a + 3, a + 1}});
    }
    const Subject subject = subject_of({scene_of(road)}, {.edges = EdgeChoice::feature, .intersections = true});
    CHECK(subject.layers[0].edges.size() == 202); // though each triangle turns from the next by 44 degrees
    CHECK(length_of(traced(subject, front)[0].visible) == Approx(600));
}

TEST_CASE("the grid and the tree find what a test of every facet finds") {
    Random random(7);
    const auto near = [&](const Vec3& centre, double reach) {
        return centre +
               Vec3{random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)};
    };
    Mesh flakes;
    for (int i = 0; i < 4000; ++i) {
        const Vec3 centre = near(Vec3(0), 23); // some lie across the edge of the picture
        add_polygon(flakes, {near(centre, 1), near(centre, 1), near(centre, 1)});
    }
    const Subject subject = subject_of({scene_of(flakes)});
    const Screen screen(subject, front, size, 0);
    const std::optional<FacetGrid> grid = FacetGrid::of(screen);
    REQUIRE(grid);
    const FacetTree tree(screen);
    const auto share_of = [](const Cover& cover) {
        double share = 0;
        cover.for_each_span([&](Span span, bool is_hidden) { share += is_hidden ? span.end - span.begin : 0; });
        return share;
    };
    double hidden_in_all = 0;
    for (int i = 0; i < 200; ++i) {
        const auto point = [&] {
            return Vec3{random.uniform(0, 400), random.uniform(0, 400), random.uniform(1.4, 2.6)};
        };
        const Vec3 from = point();
        const Segment segment{from, glm::mix(from, point(), i % 2 == 0 ? 1 : 0.05)};
        std::array<Cover, 3> covers;
        grid.value().find_hidden(segment, covers[0]);
        tree.find_hidden(segment, covers[1]);
        covers[2].reset(covers[1].finest());
        screen.for_each_facet(0, screen.facet_count(), [&](std::uint32_t, const Facet& facet) {
            if (const std::optional<Span> span = hidden_span(segment, facet, screen.tolerance())) covers[2].add(*span);
        });
        CHECK(share_of(covers[0]) == Approx(share_of(covers[2])));
        CHECK(share_of(covers[1]) == Approx(share_of(covers[2])));
        hidden_in_all += share_of(covers[2]);
    }
    CHECK(hidden_in_all > 20);
}
