// The files in released/ are as release 1.0.0 stored them, and never change. The figures are those that it gave.
// Stored species are in tests/plant/version-1.
#include "formats/json/json_reader.hpp"
#include "support/shell.hpp"

using namespace diorama;
using doctest::Approx;

namespace {

/// What a command prints when it runs among the stored files. It must not warn.
std::string output_of(const std::string& command) {
    const testing::Outcome outcome = testing::Shell().run("cd \"$SOURCE/tests/product/released\"; " + command);
    CHECK(outcome.err == "");
    return outcome.out;
}

double reported(const std::string& command, std::string_view key) {
    return JsonDocument({"report", output_of(command + " -o /dev/null --report -")}).root().at(key).number();
}

} // namespace

TEST_CASE("stored courses and configs give the same road") {
    CHECK(reported("course-mesh -q course.json", "length") == Approx(1681.455796));
    CHECK(reported("course-mesh -q course.json", "height_mismatch") == Approx(32.439089));
    CHECK(reported("course-mesh -q course.csv", "length") == Approx(2922.064841));
    CHECK(reported("course-mesh course.csv --config config.toml", "length") == Approx(600.660183));
}

TEST_CASE("a stored schedule prunes as it did, and a stored L-system gives the same plant") {
    CHECK(reported("plant-grow --schedule schedule.json", "height") == Approx(6.389496).epsilon(0.01));
    CHECK(reported("plant-grow --lsystem lsystem.json", "segments") == 3891);
    CHECK(reported("plant-grow --lsystem lsystem.json", "height") == Approx(1.897213));
}

TEST_CASE("a stored radio.json gives the same signal") {
    CHECK(output_of("envsim-query --scene scene --at 50,50,10 --columns dbm_value,snr_value,dop_value") ==
          "dbm_value,snr_value,dop_value\n-58.671282,39.888889,1.649181\n");
}
