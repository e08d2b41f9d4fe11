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

TEST_CASE("white on transparent is seen") {
    const Path course = lissajous(1, 2);
    const Image drawn = Canvas(colors::black).loop(course, 9, colors::white).image();
    Image image = Image::filled(drawn.width, drawn.height, Layout::rgba, 255);
    for (std::size_t pixel = 0; 4 * pixel < image.bytes.size(); ++pixel)
        image.bytes[4 * pixel + 3] = drawn.bytes[3 * pixel];

    const ReadOptions options{.start = course.front(), .earlier = course};
    CHECK(widest_gap(chosen_answer(read_course(drawing_of(image), options), options, false).line.points, course, true) <
          3);
}

TEST_CASE("white edge lines do not narrow a road, and a kerb on one side does not move it") {
    const Path course = shrunk(lissajous(1, 1), 0.95);
    Canvas track;
    add_dashes(track, part_of(offset(course, 26), 0.1, 0.3), 8, 12, {210, 40, 40});
    track.loop(course, 44, {70, 70, 70}).loop(course, 38, colors::white).loop(course, 34, {70, 70, 70});

    for (const double width : check_trace(track, course, true).widths) CHECK(std::abs(width - 39) < 6);
}

TEST_CASE("the sector colours of a map lead through a hairpin whose sides run together") {
    const Path course = resample(
        smooth(resample(Path{{60, 60}, {290, 60}, {290, 220}, {302, 220}, {302, 60}, {540, 60}, {540, 340}, {60, 340}},
                        true, 1),
               true, 5),
        true, 1);
    Canvas map;
    map.loop(course, 20, colors::black)
        .line(part_of(course, 0, 0.5), 4, {0, 180, 230})
        .line(part_of(course, 0.5, 1), 4, {255, 210, 0});

    CHECK(check_trace(map, course, true, 6).widths[0] == doctest::Approx(20).epsilon(0.1));
}

TEST_CASE("a dashed line is followed through its bends") {
    const Path course = lissajous(1, 2);
    Canvas drawing;
    add_dashes(drawing, course, 11, 4, colors::black);

    check_trace(drawing, course, true, 8);
}

TEST_CASE("the three dots of a legend are no markers") {
    const Path course = lissajous(1, 1);
    const Canvas map = Canvas()
                           .loop(course)
                           .dot({280, 180}, {40, 60, 200}, 5)
                           .dot({280, 200}, {30, 170, 60}, 5)
                           .dot({280, 220}, {220, 30, 30}, 5);

    check_trace(map, course, true);
    CHECK(map.read().warnings.size() == 1);
}

TEST_CASE("of two courses neither is written, and the option of each picks it") {
    Path left = shrunk(lissajous(1, 2), 0.45);
    Path right = left;
    for (Vec2& point : left) point.x -= 150;
    for (Vec2& point : right) point.x += 150;
    const Canvas both = Canvas().loop(left).loop(right);

    const Decision<Answer> decision = both.decide();

    CHECK_FALSE(decision.verified);
    REQUIRE(decision.answers.size() >= 2);
    CHECK((decision.answers[0].line.points[0].x < 300) != (decision.answers[1].line.points[0].x < 300));
    for (const Answer& rival : decision.answers)
        CHECK(both.read({.reading = rival.options.substr(rival.options.find(' ') + 1)}).line.points ==
              rival.line.points);
}

TEST_CASE("a chart and a ring with a name hold no course") {
    Path curve;
    for (int x = 60; x < 560; ++x) curve.emplace_back(x, 200 + 90 * maths::sin(x / 40.0));
    const Canvas chart = Canvas().loop({{40, 30}, {580, 30}, {580, 360}, {40, 360}}, 2).line(curve, 2, blue);
    const Canvas logo =
        Canvas().dot({300, 190}, red, 150).dot({300, 190}, colors::white, 130).caption({230, 200}, "Racing Club");

    for (const Canvas& picture : {chart, logo}) CHECK_FALSE(picture.decide().verified);
}

TEST_CASE("a sketch on bold squared paper and a route on a street map are traced") {
    const Path course = shrunk(lissajous(1, 2), 0.9);
    const Color ruling{150, 180, 220};
    Canvas paper;
    Canvas map({235, 232, 225});
    for (int at = 0; at < 600; at += 20)
        paper.line({{at, 0}, {at, 400}}, 1.5, ruling).line({{0, at}, {600, at}}, 1.5, ruling);
    for (int at = 0; at < 600; at += 25)
        map.line({{at, 0}, {600 - at / 2, 400}}, 7, colors::white).line({{0, at}, {600, at / 2}}, 7, colors::white);
    const Path route = part_of(course, 0.1, 0.7);

    check_trace(paper.loop(course, 3, {60, 60, 60}), course, true);
    check_trace(map.line(route, 4, {252, 76, 2}), route, false);
}

TEST_CASE("a road between outlines may be more than twice as wide in one place as in another") {
    const Path outer = lissajous(1, 1, 180);
    Path inner = lissajous(1, 1, 180);
    for (Vec2& point : inner) point = Vec2(300, 200) + (point - Vec2(300, 200)) * Vec2(200.0 / 260, 155.0 / 180);

    const Line line = Canvas().loop(outer, 2, colors::black).loop(inner, 2, colors::black).read({.spacing_px = 5}).line;

    CHECK(glm::distance(line.points[line.nearest({530, 200})], Vec2(530, 200)) < 4);
    CHECK(line.widths[line.nearest({530, 200})] == doctest::Approx(58).epsilon(0.05));
    CHECK(line.widths[line.nearest({300, 30})] == doctest::Approx(23).epsilon(0.05));
}

TEST_CASE("each layout of a circuit with a short cut is offered") {
    const Path course = lissajous(1, 1);

    const Decision<Answer> decision = Canvas().loop(course, 10).line({{220, 48}, {220, 352}}, 10).decide();

    CHECK_FALSE(decision.verified);
    std::vector<Vec2> spans;
    for (const Answer& rival : decision.answers) {
        const Box2 box = bounds_of(rival.line.points);
        spans.push_back(glm::round(Vec2(box.low.x, box.high.x) / 20.0) * 20.0);
    }
    for (const Vec2 span : {Vec2(40, 560), Vec2(40, 220), Vec2(220, 560)}) CHECK(std::ranges::count(spans, span) == 1);
}

TEST_CASE("a lap that turns back at both ends of another road is refused") {
    const Path loop{{60, 362}, {82, 220},  {145, 150}, {190, 88},  {270, 100}, {365, 126}, {400, 115},
                    {465, 43}, {528, 118}, {528, 270}, {315, 335}, {273, 216}, {180, 350}, {76, 372}};

    CHECK_FALSE(
        Canvas().loop(loop, 5).line({{60, 362}, {528, 132}}, 5).line({{76, 372}, {465, 43}}, 5).decide().verified);
}

TEST_CASE("two courses in different colours are rivals, though one is smaller") {
    Path left = shrunk(lissajous(1, 2), 0.5);
    Path right = shrunk(lissajous(1, 2), 0.42);
    for (Vec2& point : left) point.x -= 140;
    for (Vec2& point : right) point.x += 150;

    CHECK_FALSE(Canvas().loop(left, 7, colors::black).loop(right, 7, {230, 120, 0}).decide().verified);
}

TEST_CASE("icons hold no course, but a bare thick oval is one") {
    const Path box{{200, 60}, {400, 60}, {400, 340}, {200, 340}};
    const Canvas battery = Canvas().loop(box, 44, colors::black).line({{270, 280}, {330, 280}}, 30, colors::black);
    Path star;
    for (int tip = 0; tip < 10; ++tip) {
        const auto [sin, cos] = maths::sin_cos_deg(36.0 * tip);
        star.push_back(Vec2(300, 210) + (tip % 2 == 0 ? 130.0 : 60.0) * Vec2(sin, -cos));
    }
    const Canvas folder = Canvas().loop(star, 14, blue).line({{30, 380}, {30, 20}, {570, 20}}, 8, {150, 190, 240});
    const Path oval = lissajous(1, 1, 130);

    for (const Canvas& icon : {battery, folder}) CHECK_FALSE(icon.decide().verified);
    check_trace(Canvas().loop(oval, 60, colors::black), oval, true, 6);
}

TEST_CASE("the curves of a chart that cross make no loop") {
    Path rising;
    Path falling;
    for (int x = 40; x < 560; ++x) {
        rising.emplace_back(x, 200 + 120 * maths::sin((x - 70) / 73.0));
        falling.emplace_back(x, 200 - 150 * maths::sin((x - 70) / 73.0));
    }

    CHECK_FALSE(Canvas().line(rising, 3, {30, 60, 120}).line(falling, 3, {40, 90, 100}).decide().verified);
}

TEST_CASE("a lap that turns off a road which joins it again is refused") {
    const Path lap = rounded({{50, 50}, {440, 50}, {550, 160}, {550, 350}, {50, 350}}, 10);

    CHECK(Canvas().loop(lap, 6).decide().verified);
    CHECK_FALSE(Canvas().loop(lap, 6).line({{465, 75}, {465, 350}}, 6).decide().verified);
}

TEST_CASE("the road between two close rows of cones is traced, beside a caption") {
    const Path course = rounded({{60, 60}, {300, 150}, {540, 60}, {540, 330}, {60, 330}}, 30);
    Canvas plot;
    for (const double side : {-14, 14})
        for (const Vec2 at : resample(offset(course, side), true, 15)) plot.dot(at, colors::black, 2.5);

    CHECK(farthest_from(plot.caption({230, 250}, "Skid pad").read().line, course) < 6);
}

TEST_CASE("a corridor between two thin walls may be short and plain") {
    Canvas map;
    map.loop(shrunk(lissajous(1, 1, 150), 1.1), 3, colors::black)
        .loop(shrunk(lissajous(1, 1, 130), 0.75), 3, colors::black);
    const Line line = map.read().line;

    CHECK(line.closed);
    CHECK(farthest_from(line, shrunk(lissajous(1, 1, 142), 0.925)) < 6);
}

TEST_CASE("the course of an occupancy map keeps clear of an obstacle, wherever it stands in the corridor") {
    const Path course = lissajous(1, 1);
    for (const double aside : {0.0, 6.0, -9.0}) {
        CAPTURE(aside);
        const Vec2 obstacle(300, 40 + aside);
        Canvas map({205, 205, 205});
        map.loop(course, 56, colors::black).loop(course, 50, colors::white).dot(obstacle, colors::black, 8);

        CHECK(LineIndex(map.read().line).nearest(obstacle).off > 8 + 4);
    }
}

TEST_CASE("the corridors of a building make a course, which keeps out of the dead ends at its corners") {
    const Path course = rounded({{150, 130}, {520, 130}, {520, 340}, {150, 340}}, 1);
    for (const Color unknown : {Color{205, 205, 205}, colors::white, colors::black}) {
        Canvas map(unknown);
        for (const auto& [width, color] : {std::pair(44.0, colors::black), {40.0, colors::white}})
            map.loop(course, width, color)
                .line({{150, 130}, {85, 130}}, width, color)
                .line({{520, 130}, {520, 50}}, width, color);
        const Line line = map.read().line;

        CHECK(farthest_from(line, course) < 20);
        CHECK(farthest_from({.points = course, .closed = true}, line.points) < 20);
    }
}
