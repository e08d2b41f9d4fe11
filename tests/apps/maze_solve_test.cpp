#include "formats/course_file.hpp"
#include "formats/image/png_reader.hpp"
#include "support/shell.hpp"

using namespace diorama;
using testing::holds;
using testing::Shell;

namespace {

/// In a PBM file 1 is black.
constexpr std::string_view pixel_maze = "P1 5 5\n1 0 1 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 0 1 0 1\n1 1 1 0 1\n";

} // namespace

TEST_CASE("maze-solve needs no options for the samples") {
    const Shell shell;
    CHECK(holds(shell.ok("maze-solve data/mazes/square.png -o a.png --report -"), "opening+opening"));
    CHECK(holds(shell.ok("maze-solve data/mazes/photo.jpg -o a.jpg --report -"), "opening+opening"));
    CHECK(holds(shell.ok("maze-solve data/mazes/round.png -o a.svg --report -"), "opening+room"));
    CHECK(shell.read("a.jpg").starts_with("\xff\xd8"));
    CHECK(holds(shell.read("a.svg"), "<image"));
    CHECK(holds(shell.ok("maze-solve < data/mazes/grid.txt"), "ooo"));
}

TEST_CASE("maze-solve colours exactly the pixels of the route in a maze of single pixels") {
    const Shell shell;
    shell.write("maze.pbm", pixel_maze);
    CHECK(shell.ok("maze-solve maze.pbm --format text") == "#S###\n#ooo#\n#.#o#\n#.#o#\n###G#\n");
    const Image picture = read_png(shell.ok("maze-solve maze.pbm --color '#102030'")).image;
    CHECK(picture.at(2, 1) == Color{16, 32, 48});
    CHECK(picture.at(1, 2) == colors::white);
    CHECK(picture.at(2, 2) == colors::black);
}

TEST_CASE("maze-solve writes its route as an open course") {
    const Shell shell;
    shell.ok("maze-solve data/mazes/square.png -o a.png --route route.json");
    const Course course = parse_course({"route.json", shell.read("route.json")});
    CHECK(course.closed == false);
    CHECK(course.image_size == Vec2(520, 520));
    CHECK(course.rows.front().position.y < 30);
    CHECK(course.rows.back().position.y > 490);
    CHECK(course.widths.front() == doctest::Approx(20).epsilon(0.1));
}

TEST_CASE("maze-solve lists the candidates when the ends are a guess, and keeps only its evidence") {
    const Shell shell;
    shell.write("three.txt", "#.#.#\n#...#\n###.#\n");
    const testing::Outcome outcome = shell.run("maze-solve three.txt -o out.txt --preview seen.png --report r.json");
    CHECK(outcome.status == 1);
    CHECK(outcome.said("try --start 1,0 --goal 3,0 (opening to opening), or --start 1,0 --goal 3,2"));
    CHECK_FALSE(shell.exists("out.txt"));
    CHECK(shell.exists("seen.png"));
    CHECK(holds(shell.read("r.json"), "ends-not-found"));
    CHECK(holds(shell.read("r.json"), "\"verified\": false"));

    const testing::Outcome guess = shell.run("maze-solve three.txt --best-effort");
    CHECK(guess.out == "#S#G#\n#ooo#\n###.#\n");
    CHECK(guess.said("not verified"));
    CHECK(shell.ok("maze-solve three.txt --reading 2") == "#S#.#\n#ooo#\n###G#\n");
    CHECK(shell.run("maze-solve three.txt --reading 9").status == 2);
}

TEST_CASE("maze-solve reads SVG, and answers in its units") {
    const Shell shell;
    shell.write("maze.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 7 7" width="350" height="350">
        <path d="M1 0H5V5M4 5H0V0M1 0V4M2 1V5M3 0V4M4 1V5" fill="none" stroke="black" stroke-width="0.1"/></svg>)");
    shell.ok("maze-solve maze.svg -o a.png --route route.json");
    const Course course = parse_course({"route.json", shell.read("route.json")});
    CHECK(glm::distance(course.rows.front().position, Vec2(0.5, 0)) < 0.15);
    CHECK(glm::distance(course.rows.back().position, Vec2(4.5, 5)) < 0.15);
    CHECK(holds(shell.ok("maze-solve maze.svg --start 2.5,2 -o b.png --goal 4.5,2 --report -"), "\"steps\": 8"));
}

TEST_CASE("maze-solve reports a moved end, and refuses one beyond the picture") {
    const Shell shell;
    shell.write("maze.pbm", pixel_maze);
    CHECK(holds(shell.ok("maze-solve maze.pbm --start 0,3 --goal 3,4 -o a.png --report -"), "\"start\": [0, 3]"));
    const testing::Outcome outcome = shell.run("maze-solve maze.pbm --goal 5,0 -o b.png");
    CHECK(outcome.status == 2);
    CHECK(outcome.said("--goal 5,0 lies beyond"));
}
