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
