#include "canvas.hpp"

using namespace diorama;
using namespace diorama::extract;
using namespace diorama::testing;

namespace {

/// Paints every other stretch of `length` points.
void add_dashes(Canvas& drawing, const Path& path, std::ptrdiff_t length, double width, Color ink) {
    for (std::ptrdiff_t at = 0; at + length < std::ssize(path); at += 2 * length)
        drawing.line({path.begin() + at, path.begin() + at + length}, width, ink);
}

Path shrunk(Path path, double scale) {
    for (Vec2& point : path) point = glm::mix(Vec2(300, 200), point, scale);
    return path;
}

} // namespace

TEST_CASE("the grain of the table under the paper is not traced") {
    const Path course = shrunk(lissajous(1, 2), 0.7);
    Canvas photo({60, 45, 30});
    for (int y = 0; y < 400; y += 5) photo.line({{0, y}, {600, y + y % 7}}, 2, {42, 32, 21});
    for (int x = 70; x < 530; x += 10) {
        const auto light = static_cast<std::uint8_t>(180 + x / 10);
        photo.line({{x, 50}, {x, 350}}, 16, {light, light, light});
    }

    check_trace(photo.loop(course, 4, {120, 120, 130}), course, true);
}

TEST_CASE("a broad road along the edge of the picture is no table") {
    const Path course = shrunk(lissajous(1, 1, 172), 1.1);

    check_trace(Canvas().loop(course, 28, {150, 150, 150}).caption({250, 200}, "Oval"), course, true, 6);
}

TEST_CASE("the squares of the paper are not traced") {
    const Path course = lissajous(1, 1);
    Canvas drawing;
    for (int at = 5; at < 600; at += 12)
        drawing.line({{at, 0}, {at, 400}}, 1, {170, 170, 170}).line({{0, at}, {600, at}}, 1, {170, 170, 170});

    check_trace(drawing.loop(course, 2, {40, 40, 40}), course, true);
}

TEST_CASE("a grey road with a dashed centre line and kerbs is one road, on any ground") {
    const Path course = lissajous(1, 1);
    for (const Color ground : {Color{40, 100, 45}, Color{170, 210, 150}, colors::white}) {
        CAPTURE(ground.red);
        Canvas drawing(ground);
        drawing.loop(course, 36, colors::white);
        add_dashes(drawing, offset(course, 15), 6, 6, {220, 30, 30});
        add_dashes(drawing, offset(course, -15), 6, 6, {220, 30, 30});
        drawing.loop(course, 28, {70, 70, 70});
        add_dashes(drawing, course, 18, 2, colors::white);

        check_trace(drawing, course, true, 8);
    }
}

TEST_CASE("a circuit map may have a yellow sector, and turn numbers in blue discs") {
    const Path course = lissajous(1, 1);
    Canvas map;
    map.loop(course, 10, colors::black).line(part_of(course, 0.3, 0.6), 12, {255, 210, 0});
    for (const Vec2 at : every(300, offset(course, 22)))
        map.dot(at, blue, 13).line({at - Vec2(0, 5), at + Vec2(0, 5)}, 2, colors::white);

    const Answer reading = map.read();

    CHECK(reading.line.closed);
    CHECK(path_length(reading.line.points, true) == doctest::Approx(path_length(course, true)).epsilon(0.005));
}

TEST_CASE("the road of an occupancy map is its free space, whatever holes the walls have") {
    const Path course = lissajous(1, 1);
    Canvas map({205, 205, 205});
    map.loop(course, 30, {254, 254, 254});
    for (const double side : {-16, 16}) add_dashes(map, offset(course, side), 25, 2, colors::black);
    map.line({{300, 200}, {400, 340}}, 1, {254, 254, 254});

    CHECK(map.read().evidence == Evidence::outlines);
    for (const double width : check_trace(map, course, true).widths) CHECK(std::abs(width - 30) < 2.5);
}

TEST_CASE("the coloured labels of a map are no markers") {
    const Path places = every(70, lissajous(1, 1));
    Canvas map({240, 238, 232});
    map.dot({200, 150}, {60, 110, 200}, 2).dot({300, 200}, {30, 140, 50}, 2).markers(places, red, 5);

    const Path points = map.read().line.points;

    REQUIRE(points.size() == places.size());
    CHECK(widest_gap(points, places, false) < 1);
}
