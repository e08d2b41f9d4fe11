#include "base/maths.hpp"
#include "formats/image/decode.hpp"
#include "formats/image/png_reader.hpp"
#include "geometry/box.hpp"
#include "support/shell.hpp"

#include <sstream>

using namespace diorama;
using testing::holds;
using testing::Shell;

TEST_CASE("wire-render draws the classic cube where its left-handed formula puts the corners") {
    const Image picture = read_png(Shell().ok("wire-render --preset classic --frames 360 --frame-range 30:31")).image;
    REQUIRE(picture.width == 320);
    const auto [sin, cos] = maths::sin_cos_deg(30);
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 start = Vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 20.0 - 10.0;
        const Vec3 turned(cos * start.x + sin * start.z, start.y, cos * start.z - sin * start.x);
        const Vec3 seen(turned.x, cos * turned.y - sin * turned.z, sin * turned.y + cos * turned.z + 50);
        const Color ink =
            picture.at(static_cast<int>(160 + 160 * seen.x / seen.z), static_cast<int>(160 - 160 * seen.y / seen.z));
        CHECK(ink.red < 200);
        CHECK(ink.blue == 255);
    }
    CHECK(picture.at(5, 5) == colors::white);
}

TEST_CASE("wire-render's shards are the whole, in files or in a pipe, on any number of threads") {
    const Shell shell;
    const std::string turn = "wire-render data/models/knot.ply --hidden dash --size 90x70 --frames 6 ";
    shell.ok(turn + "--frame-range 0:2 -o f/%d.png; " + turn + "--frame-range 2:6 -o f/%d.png");
    CHECK(shell.ok("cat f/*") == shell.ok(turn + "--threads 1"));
    CHECK(shell.read("f/0.png") != shell.read("f/1.png"));
    CHECK(shell.ok(turn + "--format raw").size() == 6 * 90 * 70 * 3);
}

TEST_CASE("wire-render names an option that does nothing") {
    const auto run = [](const std::string& options) {
        return Shell().run("wire-render --shape cube -o a.png " + options);
    };
    CHECK(run("--edges all --crease-angle 5").said("--crease-angle does nothing"));
    CHECK(run("--view front --fov 20").said("--fov does nothing"));
    CHECK(run("--edges feature --crease-angle 5 --ortho --eye 0,0,90 --fov 20").err.empty());
}

TEST_CASE("wire-render points out frames left by a longer run, but not those of another shard") {
    const Shell shell;
    const std::string cube = "wire-render --shape cube --size 20x20 -o %02d.png ";
    shell.ok(cube + "--frames 5");
    CHECK(shell.run(cube + "--frames 5 --frame-range 0:2").err.empty());
    CHECK(shell.run(cube + "--frames 3").said("03.png: this frame is left from an earlier run"));
}

TEST_CASE("wire-render gives each model its colour, and reports their sum") {
    const Shell shell;
    shell.write("low.obj", "v 0 0 0\nv 9 0 0\nl 1 2\n");
    shell.write("high.obj", "v 0 3 0\nv 9 3 0\nl 1 2\n");
    const Image picture = read_png(shell.ok("wire-render low.obj high.obj --color '#ff0000' --color '#0000ff' "
                                            "--line-width 4 --view front --size 100x100 --report r.json"))
                              .image;
    std::vector<Color> from_the_top;
    for (int y = 0; y < 100; ++y)
        if (picture.at(50, y).green == 0) from_the_top.push_back(picture.at(50, y));
    REQUIRE(!from_the_top.empty());
    CHECK(from_the_top.front() == Color{0, 0, 255});
    CHECK(from_the_top.back() == Color{255, 0, 0});
    CHECK(holds(shell.read("r.json"), "\"edges\": 2"));
}

TEST_CASE("wire-render sizes an SVG for paper, with nothing for a pen to draw but the lines") {
    const std::string svg =
        Shell().ok("wire-render --shape cube --view top --hidden dash --page-size A4-landscape --format svg");
    CHECK(holds(svg, "297mm"));
    CHECK(holds(svg, "210mm"));
    CHECK(holds(svg, "\"lines-1\""));
    CHECK(!holds(svg, "hidden-lines"));
    CHECK(!holds(svg, "<rect"));
}

TEST_CASE("wire-render keeps the margin that was asked for, and draws to scale from every side") {
    const auto drawn_mm = [](const std::string& options) {
        std::istringstream numbers(Shell().ok("wire-render --shape cube --format svg --page-size A4 " + options +
                                              " | grep -o -e 'viewBox=\"0 0 [^ ]*' -e '^<path.*' | tr -c '0-9.-' ' '"));
        Vec3 view_box; // its corner and its width
        numbers >> view_box.x >> view_box.y >> view_box.z;
        Box2 box;
        for (Vec2 point; numbers >> point.x >> point.y;) box.add(point * 210.0 / view_box.z);
        return box;
    };
    for (const int margin : {0, 10}) {
        for (const char* view : {" --view front", " --orbit 20,5"}) {
            const Box2 box = drawn_mm("--margin " + std::to_string(margin) + view);
            CHECK(std::abs(box.low.x - margin) < 0.15);
            CHECK(std::abs(box.high.x - (210 - margin)) < 0.15);
        }
    }
    for (const char* view : {"--view front", "--view top", "--eye 0,0,70", "--view left --size 300x300"}) {
        const Vec2 size = drawn_mm(std::string("--scale 2.5 ") + view).size();
        CHECK(glm::distance(size, Vec2(50)) < 0.02);
    }
}

TEST_CASE("wire-render shades a model in its material's colour, in every format of pixels") {
    const Shell shell;
    shell.write("card.obj",
                "mtllib card.mtl\nusemtl paint\nv 691000 0 0\nv 691001 0 0\nv 691001 1 0\nv 691000 1 0\nf 1 2 3 4\n");
    shell.write("card.mtl", "newmtl paint\nKd 0 1 0\n");
    const std::string card =
        "wire-render card.obj --shade --size 50 --frames 1 --eye 691000.5,0.5,3 --report r.json --format ";
    for (const char* format : {"png", "apng", "gif"}) {
        const Image picture = decode_image({"card", shell.ok(card + format)});
        CHECK(picture.at(25, 25).green > 170);
        CHECK(picture.at(25, 25).red < 8);
        CHECK(picture.at(2, 2) == colors::white);
    }
    CHECK(shell.ok(card + "raw").size() == 50 * 50 * 3);
    CHECK(holds(shell.read("r.json"), "[691001"));
    shell.write("card.mtl", "newmtl paint\nKd 0 1 0\nTr 0.8\n");
    CHECK(decode_image({"card", shell.ok(card + "png")}).at(25, 25).red == 204);
    const std::string turn = "wire-render data/models/knot.glb --shade --size 150 --frames 4 --format gif";
    CHECK(shell.ok(turn) == shell.ok(turn + " --threads 1"));
}

TEST_CASE("wire-render refuses what would be blank or cannot be, and writes nothing") {
    const Shell shell;
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"--eye 0,0,50 --target 0,0,99", "nothing is in view"},
        {"--color white", "does not show"},
        {"--eye 0,0,0", "--eye"},
        {"--frames 3", "frames/%04d.png"},
        {"--frame-range 1:2", "--frame-range"},
        {"--spin w=1", "--spin"},
        {"--size 900000x900000", "--size"},
        {"--page-size A4", "only SVG"},
        {"--format svg --scale 12", "does not fit"},
        {"--format svg --shade", "only lines"},
        {"--edges none", "--shade"},
        {"--margin 5", "--page-size"},
        {"--format raw --background transparent", "--background"},
        {"--format gif --background transparent --hidden dim", "faint lines"},
        {"--format gif --fps 60", "--fps"}};
    for (const auto& refusal : refusals) {
        const testing::Outcome outcome = shell.run("wire-render --shape cube -o out.png " + refusal.first);
        CAPTURE(outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.said(refusal.second));
        CHECK(!shell.exists("out.png"));
    }
}
