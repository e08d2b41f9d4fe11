#include "formats/json/json_reader.hpp"
#include "support/shell.hpp"

namespace diorama::testing {
namespace {

const std::string eight = "[[60,0], [42,30], [0,0,0], [-42,-30], [-60,0], [-42,30], [0,0,HEIGHT], [42,-30]]";

std::string eight_with(const std::string& height) {
    return std::string(eight).replace(eight.find("HEIGHT"), 6, height);
}

TEST_CASE("course-mesh writes a road that looks like its image from above") {
    const Shell shell;
    shell.write("course.json", R"({"image_size": [9, 9], "points": [[1, 2, 5], [4, 2, 5]]})");
    CHECK(shell.ok("course-mesh course.json --width 2 --centerline line.csv --speed 2 | grep -v '^v[tn]'") ==
          "v 1.0000 5.0000 -8.0000\nv 1.0000 5.0000 -7.0000\nv 1.0000 5.0000 -6.0000\n"
          "v 4.0000 5.0000 -8.0000\nv 4.0000 5.0000 -7.0000\nv 4.0000 5.0000 -6.0000\n"
          "g road\nusemtl road\nf 1/1/1 2/2/2 4/4/4\nf 2/2/2 5/5/5 4/4/4\nf 2/2/2 3/3/3 5/5/5\nf 3/3/3 6/6/6 5/5/5\n");
    CHECK(shell.read("line.csv") ==
          "t,x,y,z,heading_deg,grade,curvature,distance,bank_deg,width,up_x,up_y,up_z,closed\n"
          "0,1,7,5,0,0,0,0,0,2,0,0,1,0\n1.5,4,7,5,0,0,0,3,0,2,0,0,1,0\n");
}

TEST_CASE("course-mesh reports what it wrote, and writes the same at any thread count") {
    const Shell shell;
    const std::string tube = "course-mesh data/courses/hills.json --shape tube --samples 40 ";
    shell.ok(tube + "-o road.stl --report report.json --preview plan.svg");
    shell.ok("cmp <(" + tube + "--threads 1) <(" + tube + "--threads 4)");
    const JsonDocument report({"report", shell.read("report.json")});
    CHECK(report.root().at("closed").boolean());
    CHECK(shell.read("road.stl").size() == 84 + 50 * report.root().at("faces").number());
    CHECK(shell.read("plan.svg").find(">17</text>") != std::string::npos);
}

TEST_CASE("course-mesh reads its own centreline and a profile") {
    const Shell shell;
    shell.write("gutter.csv", "x,y\n-1,1\n0,0\n1,1\n");
    shell.ok("course-mesh data/courses/hills.json -o road.obj --centerline line.csv");
    shell.ok("course-mesh line.csv --profile gutter.csv -o gutter.obj --depfile gutter.d --report report.json");
    CHECK(shell.read("gutter.d").find("gutter.csv") != std::string::npos);
    CHECK(JsonDocument({"report", shell.read("report.json")}).root().at("closed").boolean());
}

TEST_CASE("course-mesh bridges a crossing, or says where it cannot and shows it") {
    const Shell shell;
    shell.write("free.json", eight_with("null"));
    shell.ok("course-mesh free.json --overpass 4 -o free.obj --report report.json");
    const JsonDocument report({"report", shell.read("report.json")});
    CHECK(report.root().at("crossings").items().at(0).at("clearance").number() == 4);

    shell.write("pinned.json", eight_with("1"));
    const Outcome outcome = shell.run("course-mesh pinned.json --overpass 4 -o pinned.obj --preview plan.png");
    CHECK(outcome.status == 1);
    CHECK(outcome.said("pinned.json: [2]: no overpass"));
    CHECK(outcome.said("crosses [6]"));
    CHECK(shell.exists("plan.png"));
    CHECK_FALSE(shell.exists("pinned.obj"));
}

TEST_CASE("course-mesh makes a textured track of recorded laps, the same at any thread count") {
    const Shell shell;
    const std::string track = "course-mesh data/courses/laps.gpx --width 8 --kerbs 1 --terrain 60 --checkpoints 3 ";
    CHECK(shell.run(track + "-o track.glb --report report.json").err.empty());
    shell.ok(track + "--format glb --threads 1 | cmp - track.glb");
    const JsonDocument report({"report", shell.read("report.json")});
    CHECK(report.root().at("recording").at("laps").number() == doctest::Approx(3).epsilon(0.02));
    CHECK(report.root().at("recording").at("wild_fixes").number() == 2);
    for (const std::string name : {"road", "kerb", "terrain", "checkpoint_2"})
        CHECK(shell.read("track.glb").find("\"name\":\"" + name + '"') != std::string::npos);

    shell.ok(track + "-q -o track.obj --mtl track.mtl --texture terrain=data/courses/circuit.png");
    shell.ok("cmp track-terrain.png data/courses/circuit.png && test -s track-road.png");
    CHECK(std::stod(shell.ok("grep -c '^f ' track.obj")) == report.root().at("faces").number());
}

TEST_CASE("course-mesh writes nothing for bad input, and warns of an option without effect") {
    const Shell shell;
    const Outcome bad = shell.run("printf 'x,y\\n0,0\\n1,oops\\n' | course-mesh -o road.obj --centerline line.csv");
    CHECK(bad.status == 2);
    CHECK(bad.said(":3:"));
    CHECK_FALSE(shell.exists("road.obj"));
    CHECK_FALSE(shell.exists("line.csv"));
    CHECK(shell.run("course-mesh data/courses/hills.json --radius 1 -o road.obj").said("--radius does nothing"));
}

} // namespace
} // namespace diorama::testing
