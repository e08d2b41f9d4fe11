#include "formats/image/png_reader.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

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
    CHECK(shell.run("plant-grow --print-species -o mine.svg").said("--print-species writes JSON"));
    CHECK_FALSE(shell.exists("mine.svg"));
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

TEST_CASE("levels of detail keep the silhouette and the density of the crown") {
    const Shell shell;
    for (const std::string species : {"broadleaf", "conifer"}) {
        const std::string grow = "plant-grow --species " + species + " --years 24 --leaves --no-roots ";
        shell.ok(fmt::format("{0} -o full.glb; {0} --max-triangles 20000,1000,12 -o tree.glb", grow));
        for (const std::string eye : {"40,4,0", "-15,4,37", "-25,14,-28"}) {
            const auto render = [&](const std::string& model) {
                const std::string png =
                    shell.ok(fmt::format("wire-render {} --shade --edges none --background transparent "
                                         "--size 200x200 --fov 16 --target 0,4,0 --eye {}",
                                         model, eye));
                return diorama::to_rgba(diorama::read_png(png).image);
            };
            const diorama::Image full = render("full.glb");
            for (const auto& [model, least] :
                 {std::pair{"tree_LOD0.glb", 0.88}, {"tree_LOD1.glb", 0.82}, {"tree_LOD2.glb", 0.7}}) {
                const std::string what = fmt::format("{} {} {}", species, eye, model);
                CAPTURE(what);
                const diorama::Image level = render(model);
                double both = 0;
                double either = 0;
                for (std::size_t alpha = 3; alpha < full.bytes.size(); alpha += 4) {
                    both += std::min(full.bytes[alpha], level.bytes[alpha]);
                    either += std::max(full.bytes[alpha], level.bytes[alpha]);
                }
                CHECK(both / either > least);
            }
        }
    }
}

TEST_CASE("each level of an OBJ has its own cards, painted with the user's leaf") {
    const Shell shell;
    shell.write("red.ppm", "P3 1 1 255 200 0 0\n");
    shell.ok(
        "plant-grow --years 15 --leaves --max-triangles 2000,500 --texture leaves=red.ppm -o oak.obj --mtl oak.mtl");
    CHECK(shell.ok("grep newmtl oak.mtl") == "newmtl bark\nnewmtl leaves\nnewmtl leaves-lod1\n");
    CHECK(shell.ok("grep usemtl oak_LOD1.obj") == "usemtl bark\nusemtl leaves-lod1\n");
    const diorama::Color corner = diorama::read_png(shell.read("oak-leaves-lod1.png")).image.at(0, 0);
    CHECK(corner == diorama::Color{200, 0, 0, 0});
    CHECK(shell.run("plant-grow --years 15 --leaves --max-triangles 500 -o oak.obj").said("--mtl"));
}

TEST_CASE("a stand is written as named nodes, the same at any thread count") {
    const Shell shell;
    shell.ok(R"(mkdir site; echo '{"extends": "shrub"}' >site/hedge.json
                printf 'x,y,species,name\n0,0,,big oak\n2,0,hedge.json,\n0,2,conifer,fir\n' >site/trees.csv)");
    const std::string grow = "plant-grow --stand site/trees.csv --years 12 --leaves ";
    shell.ok(grow + "-o wood.obj --mtl wood.mtl -o wood.csv -o wood.glb -o wood.svg --snapshots %d.csv");
    CHECK(shell.ok("grep '^o ' wood.obj") == "o big_oak\no tree-2\no fir\n");
    CHECK(shell.ok("grep -c newmtl wood.mtl") == "6\n");
    CHECK(shell.ok("cut -d, -f1 wood.csv | sort | uniq -d") == "");
    CHECK(shell.ok("awk -F, '$2 == -1 { print $3 + 0, $4 + 0, $10 }' wood.csv") ==
          "0 0 big oak\n2 0 tree-2\n0 2 fir\n");
    shell.ok("cmp 12.csv wood.csv; " + grow + "--threads 1 --format glb | cmp - wood.glb");
    shell.write("bad.csv", "0,0\n1,1,conifr\n");
    CHECK(shell.run("plant-grow --stand bad.csv").said("bad.csv:2: there is no species 'conifr'"));
}

TEST_CASE("an obstacle in an OBJ has the up axis of the OBJ that is written") {
    const Shell shell;
    const auto highest_y = [&](const std::string& up) {
        shell.write("wall.obj", "v -50 1 -50\nv 50 1 -50\nv 50 1 50\nv -50 1 50\nf 1 2 3 4\n");
        return std::stod(shell.ok("plant-grow --years 12 --obstacle wall.obj --format csv --up " + up +
                                  " | tail -n +2 | cut -d, -f4 | sort -g | tail -1"));
    };
    CHECK(highest_y("z") < 1);
    CHECK(
        shell.ok(
            "plant-grow --years 20 --obstacle wall.obj --up z --leaves --max-triangles 1000 | awk '/^v / && $3 > 1'") ==
        "");
    CHECK(shell.run("plant-grow --obstacle wall.obj").said("sees no sky"));
}

TEST_CASE("plant-grow warns of the snapshots and levels that a longer run left") {
    const Shell shell;
    shell.ok("plant-grow --years 4 --snapshots %d.csv --max-triangles 300,200,100 -o a.obj");
    const Outcome outcome = shell.run("plant-grow --years 3 --snapshots %d.csv --max-triangles 300,200 -o a.obj");
    CHECK(outcome.said("4.csv: this snapshot is left"));
    CHECK(outcome.said("a_LOD2.obj: this level is left"));
}

TEST_CASE("a species that version 1.0.0 printed opens whole, with the textures of the one that it came from") {
    const Shell shell;
    const auto added_lines = [&](const std::string& name) {
        return shell.ok("old=\"$SOURCE/tests/plant/version-1/" + name + R"(.json"
            diff <(tr -d ' ,' <"$old") <(plant-grow --species "$old" --print-species | tr -d ' ,') | grep '^[<>]' || true)");
    };
    CHECK(added_lines("conifer") == "> \"bark\":\"scaly\"\n> \"shape\":\"needles\"\n");
    CHECK(added_lines("shrub") == "> \"bark\":\"smooth\"\n> \"shape\":\"hazel\"\n");
}
