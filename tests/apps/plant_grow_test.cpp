#include "support/shell.hpp"

#include <algorithm>

using diorama::testing::Outcome;
using diorama::testing::Shell;

TEST_CASE("plant-grow writes several formats of one plant, the same at any thread count") {
    const Shell shell;
    shell.ok("plant-grow --years 22 --leaves -o a.obj -o a.csv -o a.svg -o a.stl -o a.png --report a.json");
    const std::string rows = shell.ok("tail -n +3 a.csv | wc -l");
    CHECK(shell.ok("grep -c '^l ' a.obj") == rows);
    CHECK(shell.read("a.json").find("\"segments\": " + rows.substr(0, rows.size() - 1) + ",") != std::string::npos);
    CHECK(shell.read("a.csv").starts_with("id,parent,x,y,z,radius,organ,order,born\n0,-1,0.000000,0.000000,0.000000,"));
    CHECK(shell.ok("grep '^g ' a.obj") == "g skeleton\ng leaves\n");
    shell.ok("plant-grow --years 22 --leaves --threads 1 --format stl | cmp - a.stl");
}

TEST_CASE("plant-grow leaves the same shoots without the roots, and moves them to an origin") {
    const Shell shell;
    CHECK(shell.ok("plant-grow --years 9 --format csv | grep -v ,root,") ==
          shell.ok("plant-grow --years 9 --format csv --no-roots"));
    CHECK(shell.ok("plant-grow --years 2 --origin 3,-4 --format csv | sed -n 2p")
              .starts_with("0,-1,3.000000,-4.000000,0.000000,"));
}

TEST_CASE("a snapshot is the plant of that many years") {
    const Shell shell;
    shell.ok("plant-grow --years 8 --snapshots year/%02d.obj -o last.obj && cmp last.obj year/08.obj");
    shell.ok("plant-grow --years 5 | cmp - year/05.obj");
    CHECK(shell.ok("ls year | wc -l") == "8\n");
}

TEST_CASE("several budgets give numbered levels of detail") {
    const Shell shell;
    shell.ok("plant-grow --years 15 --leaves --max-triangles 4000,500 -o oak.obj --mtl oak.mtl");
    CHECK(std::stoi(shell.ok("grep -c '^f ' oak_LOD0.obj")) / 2 == doctest::Approx(1970).epsilon(0.02));
    CHECK(std::stoi(shell.ok("grep -c '^f ' oak_LOD1.obj")) <= 500);
    CHECK(shell.ok("grep '^g ' oak_LOD1.obj") == "g bark\ng leaves\n");
    CHECK(shell.run("plant-grow --max-triangles 4000,500").said("needs a file"));
    CHECK(shell.run("plant-grow --max-triangles 4000 -o oak.svg").said("no output is a mesh"));
}

TEST_CASE("a printed species grows as the built-in one does") {
    const Shell shell;
    CHECK(std::ranges::count(shell.ok("plant-grow --list-species"), '\n') == 6);
    shell.ok("plant-grow --species shrub --print-species -o mine.json");
    shell.ok("cmp <(plant-grow --species mine.json) <(plant-grow --species shrub)");
}

TEST_CASE("every sample L-system and schedule works") {
    const Shell shell;
    shell.ok("for file in data/lsystems/*.json; do plant-grow --lsystem $file --leaves -o figure.stl; done");
    shell.ok("for file in data/schedules/*.json; do plant-grow --schedule $file --years 14 -o tree.csv; done");
}

TEST_CASE("plant-grow refuses what it cannot do, and says why") {
    const Shell shell;
    const auto refuses = [&](const std::string& options, std::string_view reason) {
        const Outcome outcome = shell.run("plant-grow -o out.obj " + options);
        CAPTURE(outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.said(reason));
        CHECK(!shell.exists("out.obj"));
    };
    refuses("--species conifr", "did you mean 'conifer'");
    refuses("--fertilizer 1,2", "--fertilizer");
    refuses("--without gravty", "gravity");
    refuses("--snapshots year.obj", "%03d");
    refuses("--lsystem data/lsystems/weed.json --years 3", "--years");
    shell.write("vast.json", R"({"axiom": "F", "rules": {"F": "FF"}, "angle": 0, "iterations": 22})");
    refuses("--lsystem vast.json", "segments");
}

TEST_CASE("plant-grow moves a model to its origin without changing it") {
    const Shell shell;
    const std::string grow = "plant-grow --years 20 --leaves --max-triangles 3000 ";
    shell.ok(grow + "-o here.obj; " + grow + "--origin 30,20 -o there.obj");
    CHECK(shell.ok("grep -v '^v ' here.obj | cksum") == shell.ok("grep -v '^v ' there.obj | cksum"));
    CHECK(shell.ok(R"(paste here.obj there.obj | awk '$1 == "v" { printf "%.2f\n", $6 - $2 }' | sort -u)") ==
          "30.00\n");
}

TEST_CASE("plant-grow says so when there is no wood") {
    CHECK(Shell().run("plant-grow --without seed -o none.stl").said("there is no wood"));
}
