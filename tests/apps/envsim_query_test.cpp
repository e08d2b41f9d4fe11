#include "formats/json/json_reader.hpp"
#include "support/shell.hpp"

using namespace diorama;
using namespace diorama::testing;

namespace {

std::string in_city(const std::string& arguments) {
    return "envsim-query --scene data/scenes/city " + arguments;
}

std::string on_flight(const std::string& arguments) {
    return in_city("data/traces/flight.csv " + arguments);
}

} // namespace

TEST_CASE("envsim-query answers one point and explains it") {
    const Outcome outcome = Shell().run(
        in_city("--at 60,40,12 --explain --precision 1 --columns area_id,wind_x,boundary,boundary_distance"));
    CHECK(outcome.out == "area_id,wind_x,boundary,boundary_distance\ncanyon,8.0,library_west,9.0\n");
    CHECK(outcome.said("is in 2 areas"));
    CHECK(outcome.said("wins: it comes first in area.json"));
    CHECK(outcome.said("'streets'"));
}

TEST_CASE("envsim-query writes Disturbance messages as JSON lines, and reads them back as a trace") {
    const Shell shell;
    const JsonDocument message({"line", shell.ok(in_city("--at 60,40,12 --format jsonl"))});
    CHECK(message.root().at("d_wind").at("value").at("x").number() == 8);
    CHECK(message.root().at("d_boundary").at("boundary_normal").at("y").number() == 1);
    CHECK(message.root().at("d_signal").at("dbm_value").number() < 0);
    CHECK(shell.ok(on_flight("--format jsonl | " + in_city(""))) == shell.ok(on_flight("")));
}

TEST_CASE("envsim-query answers each pose before the next is sent") {
    const std::string talk = R"(
        say() { echo "$1" >&"${COPROC[1]}"; }
        hear() { read -r -t 10 line <&"${COPROC[0]}"; echo "$line"; }
        say t,x,y,z; say 0,60,40,12; hear; hear; say 1,20,100,5; hear; say 2,20,100,50; hear)";
    for (const std::string threads : {"1", "2"})
        CHECK(Shell().ok("coproc " +
                         in_city("--columns area_id --turbulence light --threads ").append(threads).append(talk)) ==
              "area_id\ncanyon\npark\nabove_roofs\n");
}

TEST_CASE("a failed gate gives status 1, the first offending pose, the report and the preview, but no answers") {
    const Shell shell;
    shell.write("crash.csv", "t,x,y,z\n0,60,40,12\n1,60,35,12\n2,60,25,12\n3,60,0,12\n");
    const Outcome outcome = shell.run(
        in_city("crash.csv --fail-if 'y<1' --fail-if 'crossed>0' -o out.csv --report report.json --preview plan.svg"));
    CHECK(outcome.status == 1);
    CHECK(outcome.said("crash.csv:4: crossed is 1 at t=1.4, position 60,31,12, at 'library_west'"));
    CHECK_FALSE(shell.exists("out.csv"));
    CHECK(shell.read("plan.svg").find("crossed&gt;0") != std::string::npos);
    const JsonDocument report({"report", shell.read("report.json")});
    CHECK_FALSE(report.root().at("passed").boolean());
    CHECK(report.root().at("crossings").items().at(0).at("boundary").text() == "library_west");
    CHECK(shell.run(on_flight("--fail-if 'crossed>0' --fail-if 'area_id==no_fly' --fail-if 'wind_speed>10'")).status ==
          0);
}

TEST_CASE("a gate never passes by accident") {
    const Shell shell;
    const auto refused = [&](const std::string& command, std::string_view words) {
        const Outcome outcome = shell.run(command);
        CAPTURE(outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.said(words));
    };
    refused(on_flight("--fail-if 'wind_sped>3'"), "did you mean 'wind_speed'");
    refused(on_flight("--fail-if 'valid==0'"), "no column 'valid'");
    refused(on_flight("--fail-if 'area_id==nofly'"), "'nofly'");
    refused(on_flight("--fail-if 'z>3m'"), "not a number");
    refused(on_flight("--fail-if z"), "no condition");
    refused(on_flight("--fail-if 'z>99' --origin 1000,0,0"), "outside the scene");
    refused(on_flight("--fail-if 'z>99' --time-range 500:"), "--time-range");
    refused(on_flight("--fail-if 'z>99' --ignore-boundary grund"), "did you mean 'ground'");
    refused("echo t,x,y,z | " + in_city("--fail-if 'z>99'"), "no poses");
    refused(in_city("--at 60,40,12 --fail-if 'airspeed>9'"), "too few poses");
    CHECK(shell.run(on_flight("--fail-if 'dop_value>99'")).said("dop_value is empty"));
}

TEST_CASE("a condition on the command line leaves those of a config file in force") {
    const Shell shell;
    shell.write("gates.toml", "fail-if = ['z>20']\n");
    CHECK(shell.run(on_flight("--fail-if 'z>999'")).status == 0);
    CHECK(shell.run(on_flight("--fail-if 'z>999' --config gates.toml")).status == 1);
}

TEST_CASE("seeded answers are the same at any thread count and however the input is cut") {
    const Shell shell;
    shell.ok(
        R"(awk 'BEGIN { for (i = 0; i < 12000; i++) print i / 50, i % 2000 / 10, i / 80, 1 + i % 37 }' > long.txt)");
    const auto results = [&](const std::string& feed, const std::string& arguments) {
        return shell.ok(feed + in_city(arguments + " --turbulence severe --gps-noise --gps-drift 9 --derived "
                                                   "--time-range 50: --report report.json | cksum; cksum report.json"));
    };
    const std::string whole = results("", "long.txt --threads 1");
    CHECK(results("dd bs=777 status=none < long.txt | ", "--threads 4") == whole);
    CHECK(results("", "long.txt --seed 2") != whole);
}

TEST_CASE("times come from a file of their own, one for each pose") {
    const Shell shell;
    shell.write("poses.txt", "1 0 0 0 0 1 0 -9 0 0 1 5\n1 0 0 0 0 1 0 -9 0 0 1 6\n");
    shell.write("times.txt", "0.000000e+00\n1.037359e-01\n");
    CHECK(shell.ok(in_city("poses.txt --times times.txt --columns t")) == "t\n0.000000\n0.1037359\n");
    CHECK(shell.run("echo 5 >> times.txt; " + in_city("poses.txt --times times.txt")).said("times.txt:3: it goes on"));
    CHECK(shell.run("echo 5 > times.txt; " + in_city("poses.txt --times times.txt")).said("it ends after 1"));
}

TEST_CASE("names from a scene stay text in every output") {
    const Shell shell;
    shell.write("boundary.json",
                R"([{"name": "=A1,\"<b>", "position": [0, 0, 0], "size": [9, 9], "rotation": [0, 0, 0]}])");
    const std::string query = "envsim-query --scene . --at 0,0,1 --columns boundary";
    CHECK(shell.ok(query) == "boundary\n\"'=A1,\"\"<b>\"\n");
    CHECK(shell.ok(query + " --format jsonl") == "{\"boundary\":\"=A1,\\\"<b>\"}\n");
}

TEST_CASE("the scene's model has a face pair for each boundary, and wire-render draws it") {
    const Shell shell;
    shell.ok(on_flight("-o out.csv --scene-obj scene.obj --preview plan.png; wire-render scene.obj -o scene.png"));
    CHECK(shell.ok("grep -c '^f ' scene.obj") == "82\n");
    CHECK(shell.read("plan.png").starts_with("\x89PNG"));
}

TEST_CASE("a gate's report is the same however the input is cut") {
    const Shell shell;
    const std::string gates = "--fail-if 'clearance<9' --fail-if 'dbm_value<-62 for 1s' --fail-if 'satellites<8' "
                              "--fail-if 'wind_speed>7' --turbulence light --pad-radius 2 --report report.json";
    CHECK(shell.run(on_flight(gates)).status == 1);
    const std::string whole = shell.read("report.json");
    const std::string slowly =
        "while read -r row; do echo $row; done < data/traces/flight.csv | dd bs=50 status=none | ";
    CHECK(shell.run(slowly + in_city(gates)).status == 1);
    CHECK(shell.read("report.json") == whole);
}

TEST_CASE("a log passes among footprints, and a plan fails at the tower that it cuts past") {
    const Shell shell;
    const std::string gate = "envsim-query --scene data/scenes/town --fail-if 'clearance<3' -o out.csv ";
    CHECK(shell.ok(gate + "data/traces/town.ulg 2>&1").empty());
    CHECK(shell.ok("cat data/traces/town.ulg | " + gate + "2>&1").empty());
    const Outcome outcome = shell.run(gate + "data/traces/town.plan --preview plan.svg");
    CHECK(outcome.status == 1);
    CHECK(outcome.said("'church tower'"));
    CHECK(holds(shell.read("plan.svg"), "clearance&lt;3: church tower"));
    CHECK(shell.run(gate + "data/traces/flight.csv").said("--home"));
}

TEST_CASE("the folder of a ROS 2 recording is read part by part") {
    const Shell shell;
    shell.ok(R"(mkdir bag; touch bag/metadata.yaml; cd "$SOURCE/tests/envsim/samples"
                cp flight.db3.zstd "$OLDPWD/bag/bag_9.db3.zstd"; cp flight.mcap "$OLDPWD/bag/bag_10.mcap")");
    CHECK(shell.ok(in_city("bag -q --columns z --precision 0 | xargs")) == "z 0 10 10 20 0 0 10 10 20 0\n");
    CHECK(shell.run(in_city("data")).said("no ROS 2 recording"));
}
