#include "support/shell.hpp"

using namespace diorama;
using testing::holds;
using testing::Outcome;
using testing::Shell;

namespace {

/// "width,height,frames" as an independent decoder sees them.
std::string probe(const Shell& shell, const std::string& file) {
    return shell.ok("ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 " +
                    file);
}

} // namespace

TEST_CASE("the batch job builds in parallel, rebuilds only what changed, and shows how results differ") {
    const Shell shell;
    shell.ok(R"(cp -r "$SOURCE/examples/batch/settings" . && mkdir drawings mazes
                cp data/courses/{circuit,figure-eight}.png drawings && cp data/mazes/{square,round}.png mazes
                cp data/mazes/photo.jpg mazes/IMG_1.JPG)");
    const std::string make =
        "make -f \"$SOURCE/examples/batch/Makefile\" -j8 DRAWINGS=drawings MAZES=mazes SETTINGS=settings ";
    shell.ok(make + "bless");
    CHECK(shell.exists("out/courses/circuit.png/frames/11.png"));
    CHECK(shell.exists("out/mazes/IMG_1.JPG/solved.png"));
    CHECK(shell.run(make + "-q").status == 0);
    CHECK(shell.ok(make + "check") == "");

    const std::string after_maze = shell.ok("touch mazes/round.png; " + make + "check");
    CHECK(after_maze.starts_with("maze-solve mazes/round.png"));
    CHECK(after_maze.find('\n') == after_maze.size() - 1);

    // Only the depfiles know of the settings.
    const Outcome changed = shell.run("sed -i 's/^length = .*/length = 700/' settings/road.toml; " + make + "check");
    CHECK(changed.status != 0);
    CHECK_FALSE(holds(changed.out, "course-extract"));
    CHECK(holds(changed.out, "+  \"length\": "));
    CHECK(holds(changed.out, "pixel_hash"));
    CHECK(changed.said("make bless"));

    shell.ok(make + "bless");
    CHECK(holds(shell.run("rm mazes/round.png; " + make + "check").out, "golden/mazes/round.png/solved.json"));
}

TEST_CASE("Ninja accepts the depfiles of a sequence and of several outputs, and sees a scene file that is added") {
    const Shell shell;
    shell.write("build.ninja", R"(rule run
  command = $run --depfile $depfile
  deps = gcc
build frames.json: run
  run = wire-render --config view.toml --shape cube --frames 2 -o frames/%d.png --report frames.json
  depfile = frames.d
build tree.obj | tree.svg: run
  run = plant-grow --config tree.toml -o tree.obj -o tree.svg
  depfile = tree.d
build flight.csv: run
  run = envsim-query --scene city data/traces/flight.csv -o flight.csv
  depfile = flight.d
)");
    shell.ok(R"(cp -r data/scenes/city .; mv city/radio.json .; echo 'fov = 30' >view.toml; echo 'years = 3' >tree.toml
                ninja)");
    const auto outdated_after = [&](const std::string& change) {
        return shell.ok("sleep 0.02; " + change + R"(; ninja | grep -oE '[a-z]+\.d$' | sort -u | xargs || true)");
    };
    CHECK(outdated_after("true") == "\n");
    CHECK(outdated_after("touch view.toml tree.toml") == "frames.d tree.d\n");
    CHECK(outdated_after("mv radio.json city") == "flight.d\n");
}

TEST_CASE("a drawing becomes a drive-through") {
    const Shell shell;
    shell.ok("\"$SOURCE/examples/drive-through.sh\" data/courses/figure-eight.png out");
    CHECK(probe(shell, "out/drive.gif") == "480,270,240\n");
}

TEST_CASE("a maze becomes a road") {
    const Shell shell;
    shell.ok("\"$SOURCE/examples/maze-to-road.sh\" data/mazes/square.png out");
    CHECK(probe(shell, "out/road.png") == "800,800,1\n");
}

TEST_CASE("the flight gate passes a lap within its limit and stops one beyond it") {
    const Shell shell;
    const std::string gate = "\"$SOURCE/examples/flight-gate.sh\" data/courses/hills.json data/scenes/city ";
    shell.ok(gate + "25 calm");
    CHECK(shell.exists("calm/disturbances.csv"));
    const Outcome stopped = shell.run(gate + "1 windy");
    CHECK(stopped.status == 1);
    CHECK(stopped.said("wind_speed"));
    CHECK(shell.ok("ls windy") == "course.obj\nflight.svg\nreport.json\n");
}

TEST_CASE("a range of seeds becomes a forest") {
    const Shell shell;
    shell.ok("\"$SOURCE/examples/forest.sh\" 1 3 out");
    CHECK(shell.ok("cksum out/tree-*.obj | cut -d' ' -f1 | sort -u | wc -l") == "3\n");
    CHECK(probe(shell, "out/forest.png") == "1600,900,1\n");
}

TEST_CASE("raw frames become a video") {
    const Shell shell;
    shell.ok("\"$SOURCE/examples/video.sh\" data/models/bracket.obj turn.mp4");
    CHECK(probe(shell, "turn.mp4") == "640,480,90\n");
}

TEST_CASE("shards under GNU parallel and Snakemake equal the whole") {
    const Shell shell;
    shell.ok(R"(wire-render data/models/bracket.obj --frames 24 -o whole/frames/%04d.png
                for seed in 1 2 3 4; do plant-grow --seed $seed -o whole/trees/$seed.obj; done
                for maze in data/mazes/*.png; do maze-solve $maze -o whole/mazes/${maze##*/}; done)");
    shell.ok(R"(PARALLEL_HOME=$PWD "$SOURCE/examples/shards/parallel.sh" data/models/bracket.obj data/mazes parallel
                diff -r whole parallel)");
    if (!testing::has_debian_packages()) return;
    shell.ok(R"(XDG_CACHE_HOME=$PWD/cache snakemake -s "$SOURCE/examples/shards/Snakefile" --cores 2 \
                    --config model=data/models/bracket.obj mazes=data/mazes out=snakemake
                diff -r -x shards whole snakemake)");
}
