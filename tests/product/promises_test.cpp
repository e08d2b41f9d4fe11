// What every tool promises about streams, files and failures.
#include "support/shell.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>

using namespace diorama;
using testing::Outcome;
using testing::Shell;

namespace {

struct Use {
    std::string tool;
    std::string options;
    std::string input;
    std::string extension;

    [[nodiscard]] std::string command() const { return tool + " " + options + " " + input; }
    [[nodiscard]] std::string piped() const {
        return (input.empty() ? "" : "cat " + input + " | ") + tool + " " + options;
    }
};

const std::array<Use, 6> uses{{
    {"course-extract", "--spacing 4", "data/courses/figure-eight.png", ".json"},
    {"course-mesh", "--shape tube", "data/courses/hills.json", ".obj"},
    {"maze-solve", "", "data/mazes/round.png", ".png"},
    {"envsim-query", "--scene data/scenes/city --turbulence light", "data/traces/flight.csv", ".csv"},
    {"wire-render", "--hidden dash", "data/models/bracket.obj", ".png"},
    {"plant-grow", "--years 12 --geometry mesh", "", ".obj"},
}};

void check_one_line_of_trouble(const Outcome& outcome, const Use& use) {
    CHECK(outcome.status == 2);
    CHECK(outcome.err.starts_with(use.tool + ": "));
    CHECK(outcome.err.find('\n') == outcome.err.size() - 1);
}

/// Waits until a hidden scratch file in `out` shows that the run is in the middle of a write.
const std::string until_writing =
    "for try in $(seq 3000); do compgen -G 'out/.diorama*' >/dev/null && break; sleep 0.01; done\n";

} // namespace

TEST_CASE("every tool gives the same bytes to a file and down a pipe, on any number of threads, in silence") {
    for (const Use& use : uses) {
        CAPTURE(use.tool);
        const Shell shell;
        const Outcome to_file = shell.run(use.command() + " -o 'new folder/out" + use.extension + "' --report a.json");
        CHECK(to_file.status == 0);
        CHECK(to_file.out + to_file.err == "");
        for (const std::string threads : {"1", "3"}) {
            CHECK((shell.ok(use.piped() + " --report b.json --threads " + threads) ==
                   shell.read("new folder/out" + use.extension)));
            CHECK(shell.read("a.json") == shell.read("b.json"));
        }
    }
}

TEST_CASE("a failed write is one line and status 2, and spares the old file") {
    for (const Use& use : uses) {
        CAPTURE(use.tool);
        const Shell shell;
        shell.write("out/old" + use.extension, "old");
        check_one_line_of_trouble(shell.run("ulimit -f 1; " + use.command() + " -o out/old" + use.extension), use);
        check_one_line_of_trouble(shell.run(use.command() + " --report out/report.json >/dev/full"), use);
        CHECK(shell.ok("ls -A out; cat out/*") == "old" + use.extension + "\nold");
    }
}

TEST_CASE("what is not the tool's input is refused by name") {
    for (const Use& use : uses) {
        if (use.input.empty()) continue;
        CAPTURE(use.tool);
        const Shell shell;
        shell.ok(
            "touch empty; mkdir folder; head -c 3000 \"$BUILD/bin/plant-grow\" >program; echo 'Dear all,' >letter");
        for (const std::string name : {"absent", "empty", "folder", "program", "letter"}) {
            const Outcome outcome = shell.run(use.tool + " " + use.options + " " + name + " -o out" + use.extension);
            CAPTURE(outcome.err);
            check_one_line_of_trouble(outcome, use);
            CHECK(outcome.said(": " + name + ":"));
            CHECK_FALSE(shell.exists("out" + use.extension));
        }
    }
}

TEST_CASE("with stderr closed, no message lands in an output") {
    for (const Use& use : uses) {
        CAPTURE(use.tool);
        const Shell shell;
        shell.ok(use.command() + " -v -o out" + use.extension + " 2>&-");
        CHECK((shell.read("out" + use.extension) == shell.ok(use.command())));
    }
}

TEST_CASE("a reader that leaves ends the tool quietly, with no other output left behind") {
    const Shell shell;
    const Outcome outcome = shell.run("mkdir out; plant-grow --geometry mesh -o out/tree.csv -o - | head -c 1");
    CHECK(outcome.status == 128 + SIGPIPE);
    CHECK(outcome.err + shell.ok("ls -A out") == "");
}

TEST_CASE("a signal leaves only whole files") {
    for (const int signal_number : {SIGINT, SIGTERM, SIGHUP}) {
        CAPTURE(signal_number);
        const Shell shell;
        const auto interrupt = [&](const std::string& command) {
            return shell.run(fmt::format("env --default-signal {} &\n{}kill -{} $!; wait $!", command, until_writing,
                                         signal_number));
        };
        CHECK(interrupt("wire-render --shape torus --frames 99999 -o out/a.apng").status == 128 + signal_number);
        CHECK(shell.ok("ls -A out") == "");

        CHECK(interrupt("wire-render --shape torus --frames 99999 -o out/%05d.png").status == 128 + signal_number);
        CHECK(shell.ok("find out -type f ! -name '*.png'") == "");
        shell.ok("shopt -s nullglob; for frame in out/*; do tail -c 8 $frame | grep -q IEND; done");
    }
}

TEST_CASE("runs onto one output leave the whole of one of them") {
    Shell().ok(R"(for seed in 1 2 3; do plant-grow --seed $seed --years 15 --geometry mesh | cksum; done >sums
                  for seed in 1 2 3; do plant-grow --seed $seed --years 15 --geometry mesh -o out/tree.obj & done; wait
                  cksum <out/tree.obj | grep -qxFf - sums
                  test $(ls -A out) = tree.obj)");
}

TEST_CASE("on a terminal nothing waits for input, binary is refused, and NO_COLOR is honoured") {
    const Shell shell;
    const auto on_terminal = [&](const std::string& command) {
        return shell.run("TERM=xterm NO_COLOR= script -qec '" + command + "' /dev/null");
    };
    const Outcome idle = on_terminal("course-mesh");
    CHECK(idle.status == 2);
    CHECK(idle.out.find("usage: course-mesh") != std::string::npos);
    CHECK(idle.out.starts_with("\033["));
    CHECK(on_terminal("NO_COLOR=1 course-mesh").out.starts_with("course-mesh: "));
    CHECK(on_terminal("wire-render --shape cube").out.find("is a terminal") != std::string::npos);
}

TEST_CASE("a long run shows its progress on a terminal only") {
    const Shell shell;
    shell.write("slowly", "{ echo t,x,y,z; for t in 1 2 3 4; do echo $t,0,0,9; sleep 0.4; done; } |"
                          " envsim-query --scene data/scenes/city -o out.csv");
    const std::string shown = shell.ok("TERM=xterm script -qec 'bash slowly' /dev/null");
    CHECK(shown.find("\r\033[Kenvsim-query ") != std::string::npos);
    CHECK(shown.ends_with("\r\033[K"));
    CHECK(shell.run("bash slowly").err == "");
}
