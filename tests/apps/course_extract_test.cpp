#include "formats/course_file.hpp"
#include "formats/image/png.hpp"
#include "support/shell.hpp"

using namespace diorama;
using testing::Shell;

namespace {

Course course_in(const Shell& shell, const std::string& name) {
    return parse_course({.name = name, .bytes = shell.read(name)});
}

/// 40 by 20 pixels of a palette: a start at (4, 5), a waypoint at (20, 15) and a goal at (35, 5).
Image three_markers() {
    Image image = Image::filled(40, 20, Layout::palette8);
    image.palette = {colors::white, {0, 0, 255}, {0, 255, 0}, {255, 0, 0}};
    image.row(5)[4] = 1;
    image.row(15)[20] = 2;
    image.row(5)[35] = 3;
    return image;
}

} // namespace

TEST_CASE("course-extract writes pixels, or metres from the lower left corner") {
    const Shell shell;
    shell.write("dots.png", encode_png(three_markers()));

    CHECK(shell.ok("course-extract dots.png --format csv") == "x_px,y_px,closed\n4,5,0\n20,15,0\n35,5,0\n");
    CHECK(shell.ok("course-extract dots.png --format csv --resolution 2 --origin -10,100") ==
          "x_m,y_m,closed\n-1,129,0\n31,109,0\n61,129,0\n");
    CHECK(shell.run("course-extract dots.png --origin 1,2").said("--resolution"));
}

TEST_CASE("course-extract reads each sample as a loop with one crossing, and is silent") {
    const Shell shell;
    for (const auto& [name, evidence] :
         {std::pair{"circuit", "line"}, {"figure-eight", "stroke"}, {"outlined", "outlines"}}) {
        const auto outcome = shell.run(
            std::string("course-extract -o c.json --report r.json --preview p.svg data/courses/") + name + ".png");

        CHECK(outcome.err == "");
        CHECK(course_in(shell, "c.json").closed == true);
        CHECK(shell.ok("grep -c position r.json") == "1\n");
        CHECK(shell.ok("grep evidence r.json") == std::string("  \"evidence\": \"") + evidence + "\",\n");
        CHECK(shell.ok("grep -c '>1 crossing<' p.svg") != "0\n");
    }
}

TEST_CASE("course-extract keeps the heights, start and direction of a former course") {
    const Shell shell;
    shell.ok("course-extract data/courses/figure-eight.png --start 60,225 --reverse --resolution 0.5 -o first.json");
    Course typed = course_in(shell, "first.json");
    typed.rows[7].height = 2.5;
    typed.rows[20].delta = -0.1;
    std::string text;
    write_course([&](std::string_view bytes) { text += bytes; }, typed);
    shell.write("typed.json", text);

    const std::string again = "course-extract data/courses/figure-eight.png --heights-from typed.json ";
    CHECK(shell.ok(again + "--resolution 0.5") == text);
    CHECK(shell.ok(again + "--resolution 0.5 --reverse") == text);
    CHECK(shell.run(again).said("typed.json: this course is in metres"));
}

TEST_CASE("course-extract answers no for a blank picture, with a preview and a report but no course") {
    const Shell shell;
    shell.write("blank.png", encode_png(Image::filled(50, 50, Layout::grey, 255)));

    const auto outcome = shell.run("course-extract blank.png -o c.json --preview p.png --report r.json");

    CHECK(outcome.status == 1);
    CHECK(outcome.said("blank.png: no course found"));
    CHECK_FALSE(shell.exists("c.json"));
    CHECK(shell.exists("p.png"));
    CHECK(shell.exists("r.json"));
}

TEST_CASE("course-extract refuses a start off the picture and a spacing too fine to write") {
    const Shell shell;

    CHECK(shell.run("course-extract data/courses/circuit.png --start 900,5").said("--start 900,5 lies outside"));
    CHECK(shell.run("course-extract data/courses/circuit.png --spacing 1e-9").said("raise --spacing"));
}

TEST_CASE("course-extract answers a ROS map in its frame, whatever its yaw and polarity") {
    const Shell shell;
    Image map = Image::filled(200, 100, Layout::grey, 255); // negated: black is free
    for (int y = 10; y < 90; ++y)
        for (int x = 10; x < 190; ++x) map.row(y)[x] = x < 30 || x >= 170 || y < 30 || y >= 70 ? 0 : 255;
    shell.ok("mkdir maps");
    shell.write("maps/ring.png", encode_png(map));
    shell.write("maps/ring.yaml", "image: ring.png\nresolution: 0.1\norigin: [5, -2, 1.5707963]\nnegate: 1\n");

    shell.ok("course-extract maps/ring.yaml --start 100,80 --spacing 5 -o c.json --depfile c.d");

    // That is 10 m along the picture and 2 m up it, and the picture's x axis points north.
    const Course course = course_in(shell, "c.json");
    CHECK(course.units == CourseUnits::metres);
    CHECK(course.rows[0].position.x == doctest::Approx(5 - 2).epsilon(0.02));
    CHECK(course.rows[0].position.y == doctest::Approx(-2 + 10).epsilon(0.03));
    CHECK(course.widths[0] == doctest::Approx(2).epsilon(0.03));
    CHECK(shell.read("c.d").find("maps/ring.png") != std::string::npos);

    shell.write("bad.yaml", "image: ring.png\nresolution: fine\norigin: [0, 0, 0]\n");
    CHECK(shell.run("course-extract bad.yaml").said("bad.yaml:2: resolution must be"));
}

TEST_CASE("course-extract follows the stroke of an SVG where it runs together, in user units") {
    const Shell shell;
    shell.write("narrow.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="100 100 250 120" width="1000">
        <path d="M120 155H290L330 120V200L290 163H120Z" fill="none" stroke="#fff" stroke-width="10"
              stroke-linejoin="round"/></svg>)");

    shell.ok("course-extract narrow.svg --start 200,150 --spacing 10 -o c.json");

    const Course course = course_in(shell, "c.json");
    CHECK(course.closed == true);
    CHECK(course.rows[0].position.y == doctest::Approx(155).epsilon(0.002));
    CHECK(course.rows.size() == 53); // the path is 535.6 long, less its corners
    CHECK(course.widths[0] == doctest::Approx(10).epsilon(0.05));
}

TEST_CASE("course-extract names the rivals when it refuses, and --best-effort takes the first") {
    const Shell shell;
    shell.write("two.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200" fill="none" stroke="#000">
        <path d="M20 20Q200 0 180 180Q100 80 20 180Z M220 20Q400 0 380 180Q300 80 220 180Z" stroke-width="4"/></svg>)");

    const auto refused = shell.run("course-extract two.svg --report r.json --preview p.svg");

    CHECK(refused.status == 1);
    CHECK(refused.said("try --reading "));
    CHECK(shell.read("r.json").find("\"verified\": false") != std::string::npos);
    CHECK(shell.read("p.svg").find("--reading ") != std::string::npos);
    const auto forced = shell.run("course-extract two.svg --best-effort");
    CHECK(forced.status == 0);
    CHECK(forced.said("not verified"));
}
