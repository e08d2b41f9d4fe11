#include "canvas.hpp"

#include "extract/output/heights.hpp"
#include "geometry/crossings.hpp"
#include "support/errors.hpp"

using namespace diorama;
using namespace diorama::extract;
using namespace diorama::testing;

TEST_CASE("a ring is traced to a fraction of a pixel, with the pen's width") {
    const Line line = Canvas().loop(lissajous(1, 1), 9).read().line;

    for (const Vec2 point : line.points)
        CHECK(glm::length((point - Vec2(300, 200)) / Vec2(260, 160)) == doctest::Approx(1).epsilon(0.001));
    CHECK(line.widths.front() == doctest::Approx(9).epsilon(0.03));
    CHECK(std::ranges::count(line.widths, line.widths.front()) == std::ssize(line.points));
    CHECK(signed_area(line.points) > 0);
}

TEST_CASE("a stroke is followed straight through its crossings, in any ink") {
    const Path course = lissajous(3, 2);

    check_trace(Canvas().loop(course, 1.5, colors::black), course, true);
    check_trace(Canvas(colors::black).loop(course, 12, colors::white), course, true);
    check_trace(Canvas().loop(course, 5, red), course, true);
    check_trace(Canvas({70, 160, 60}).loop(course, 9, {120, 120, 120}), course, true);
}

TEST_CASE("a crossing is still a crossing at any angle down to 15 degrees") {
    for (const double half_height : {18.0, 25.0, 35.0, 50.0, 70.0, 100.0}) {
        CAPTURE(half_height);
        const Path course = lissajous(1, 2, half_height);
        check_trace(Canvas().loop(course, 6), course, true);
    }
}

TEST_CASE("two bends that touch do not cross") {
    for (const double neck : {2.5, 3.5, 4.0, 4.5, 4.9}) {
        CAPTURE(neck);
        Path course = lissajous(1, 1);
        for (Vec2& point : course)
            point.y = 200 + (point.y - 200) * (neck / 160 + maths::square((point.x - 300) / 260));
        course = resample(course, true, 1);
        CHECK(self_crossings(check_trace(Canvas().loop(course, 10), course, true, 5).points, true).empty());
    }
}

TEST_CASE("a hairpin whose sides run together is driven to its tip") {
    const Path course{{50, 150}, {550, 200}, {50, 250}};

    check_trace(Canvas().line(course, 10), course, false, 12);
}

TEST_CASE("captions, spurs, a pit lane and a frame are no part of the course") {
    const Path course = lissajous(1, 1);
    const Canvas drawing = Canvas()
                               .loop(course)
                               .caption({200, 210}, "Grand Prix 2008")
                               .line({{300, 20}, {300, 70}})
                               .line({{560, 200}, {500, 220}})
                               .line({course[250], {330, 325}, {270, 325}, course[420]}, 5)
                               .loop({{5, 5}, {594, 5}, {594, 394}, {5, 394}}, 4);

    check_trace(drawing, course, true);
}

TEST_CASE("a caption that lies across the line is not followed") {
    const Path course = lissajous(1, 1);
    for (const double shift : {0.0, 7.0, 14.0, 21.0}) {
        CAPTURE(shift);
        check_trace(Canvas().loop(course, 4).caption({15 + shift, 210}, "Bend 8"), course, true, 4);
    }
}

TEST_CASE("an open course keeps its ends, and a lifted pen or a bridge does not end a loop") {
    const Path course = lissajous(1, 2);

    check_trace(Canvas().line(part_of(course, 0.1, 0.9)), part_of(course, 0.1, 0.9), false);
    const Canvas broken = Canvas().line(part_of(course, 0, 0.24)).line(part_of(course, 0.26, 0.995));
    check_trace(broken, course, true);
}

TEST_CASE("a road that runs off the picture is followed straight to its edge") {
    const Line line = Canvas().line({{100, -30}, {100, 120}, {450, 280}, {450, 430}}, 30).read().line;

    CHECK(glm::distance(line.points.front(), Vec2(100, 0)) < 3);
    CHECK(glm::distance(line.points.back(), Vec2(450, 399)) < 3);
}

TEST_CASE("--open keeps a gap that would be bridged") {
    const Path course = part_of(lissajous(1, 1), 0, 0.985);
    const Canvas drawing = Canvas().line(course);

    CHECK(drawing.read().line.closed);
    CHECK(widest_gap(drawing.read({.closed = false, .earlier = course}).line.points, course, false) < 5);
}

TEST_CASE("a road between outlines has its own width at each point") {
    Path inner = lissajous(1, 1);
    for (Vec2& point : inner) point = Vec2(300, 200) + (point - Vec2(300, 200)) * Vec2(220.0 / 260, 140.0 / 160);

    const Answer reading = Canvas().loop(lissajous(1, 1), 2, colors::black).loop(inner, 2, colors::black).read();

    CHECK(reading.evidence == Evidence::outlines);
    CHECK(reading.line.widths[reading.line.nearest({540, 200})] == doctest::Approx(38).epsilon(0.03));
    CHECK(reading.line.widths[reading.line.nearest({300, 50})] == doctest::Approx(18).epsilon(0.03));
}

TEST_CASE("outlines may cross in any style, and be open") {
    const Path course = lissajous(1, 2);
    const Path open = part_of(course, 0.3, 0.7);

    check_trace(Canvas().loop(course, 24, colors::black).loop(course, 20, colors::white), course, true);
    check_trace(Canvas().loop(offset(course, 10), 2).loop(offset(course, -10), 2), course, true);
    check_trace(Canvas().line(offset(open, 10), 2).line(offset(open, -10), 2), open, false, 20);
}

TEST_CASE("straights get few points and bends more, unless a spacing is given") {
    Path course{{50, 100}};
    for (int degrees = -90; degrees <= 90; ++degrees) {
        const auto [sin, cos] = maths::sin_cos_deg(degrees);
        course.emplace_back(450 + 100 * cos, 200 + 100 * sin);
    }
    const Canvas drawing = Canvas().line(course);

    const Path points = drawing.read().line.points;
    CHECK(std::ranges::count_if(points, [](Vec2 at) { return at.x < 440; }) <= 4);
    CHECK(std::ranges::count_if(points, [](Vec2 at) { return at.x > 440; }) >= 12);
    CHECK(drawing.read({.spacing_px = 51}).line.points.size() == 15); // 400 + 100 pi is 14 times 51
}

TEST_CASE("a lone blue dot is the start, and with a red one the course goes the long way between them") {
    const Path course = lissajous(1, 1);
    const Canvas drawing = Canvas().loop(course).dot(course[300], blue, 6);

    CHECK(glm::distance(drawing.read().line.points.front(), course[300]) < 2);
    const Line line = Canvas(drawing).dot(course[0], red, 6).read().line;
    CHECK(widest_gap(line.points, {course.begin() + 300, course.end()}, false) < 3);
}

TEST_CASE("blank paper, a word and a blot hold no course") {
    for (const Canvas& drawing : {Canvas(), Canvas().caption({100, 100}, "hello"), Canvas().dot({300, 200}, grey, 150)})
        CHECK(error_of([&] { return drawing.read(); }) == doctest::Contains("no course found"));
}

TEST_CASE("a height at a crossing stays with its own road, and one far from the new course is reported") {
    const Line before{.points = {{0, 50}, {50, 50}, {100, 50}, {100, 100}, {50, 100}, {50, 0}, {400, 0}}};
    const Line after{.points = {{0, 50}, {56, 50}, {100, 50}, {100, 100}, {50, 100}, {50, 52}, {50, 0}}};
    std::vector<CourseRow> old_rows(7);
    old_rows[1] = {.height = 4, .delta = 0.5};
    old_rows[6].height = 9;
    std::vector<CourseRow> new_rows(7);

    const Carried carried = carry_heights(old_rows, before, new_rows, after);

    CHECK(new_rows[1].height == 4);
    CHECK(new_rows[1].delta == 0.5);
    CHECK(carried.kept == 1);
    CHECK(carried.lost == std::vector<std::size_t>{6});
}

TEST_CASE("a wide road is driven to the tip of a sharp corner, with or without a start line in it") {
    const Path course = rounded({{50, 70}, {550, 130}, {550, 340}, {250, 340}}, 6);
    const Vec2 tip = std::ranges::min(course, {}, [](Vec2 at) { return at.x + at.y / 2; });
    const Path start_line{tip - Vec2(17, 9), tip + Vec2(45, 25)};

    for (const bool is_outlined : {false, true})
        for (const bool has_start_line : {false, true}) {
            Canvas drawing;
            drawing.loop(course, is_outlined ? 48 : 40);
            if (is_outlined) drawing.loop(course, 40, colors::white);
            if (has_start_line) drawing.line(start_line, 3, is_outlined ? red : colors::white);

            CHECK(farthest_from(drawing.read().line, course) < 8);
        }
}

TEST_CASE("a hairpin between outlines is driven to its tip where its inner walls are gone") {
    const Path course =
        rounded({{60, 60}, {360, 60}, {360, 190}, {520, 190}, {520, 208}, {360, 208}, {360, 340}, {60, 340}}, 4);

    CHECK(farthest_from(Canvas().loop(course, 26).loop(course, 20, colors::white).read().line, course) < 8);
}

TEST_CASE("a hairpin that touches a straight does not cross it") {
    const Path course =
        rounded({{50, 50}, {550, 50}, {550, 350}, {330, 350}, {330, 66}, {270, 66}, {270, 350}, {50, 350}}, 12);

    check_trace(Canvas().loop(course, 20), course, true, 15);
}

TEST_CASE("two stretches that share a long stroke do not cross") {
    const Path course =
        rounded({{40, 60}, {200, 197}, {400, 197}, {520, 40}, {560, 320}, {400, 203}, {200, 203}, {90, 350}}, 10);

    check_trace(Canvas().loop(course, 14), course, true, 15);
}

TEST_CASE("a blot on a crossing does not part the two roads") {
    const Path course = lissajous(1, 2, 70);

    check_trace(Canvas().loop(course, 6).dot({300, 200}, grey, 6), course, true);
}
