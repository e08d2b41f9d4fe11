#include "envsim/fixtures.hpp"

#include <fmt/format.h>

using namespace diorama;
using namespace diorama::envsim;
using namespace diorama::envsim::testing;

namespace {

/// An area from `from` to `to` along x, and ten metres wide and high.
std::string slab(std::string_view id, double from, double to) {
    return fmt::format(R"({{"area_id": "{}", "bounds": {{"min": [{}, 0, 0], "max": [{}, 10, 10]}}}})", id, from, to);
}

/// The area `a` must be among them.
Site scene_of_slabs(const std::vector<std::string>& slabs, const std::string& properties_of_a = "{}") {
    return scene_of(
        {{"area.json", "[" + join(slabs, ",") + "]"},
         {"area_property.json", R"([{"area_id": "a", "properties": )" + properties_of_a + "}]"},
         {"boundary.json", R"([{"name": "ground", "position": [5, 5, 0], "size": [10, 10], "rotation": [0, 0, 0]}])"}});
}

/// The number of poses that fail.
std::uint64_t offences(const Site& site, std::string_view condition, const std::string& trace = "0,5,5,5\n",
                       std::optional<Turbulence> turbulence = {}) {
    return answer(site, trace, {.turbulence = turbulence, .conditions = {parse_condition(condition)}})
        .findings.gates.front()
        .failed();
}

} // namespace

TEST_CASE("a gate on an area that others hide is refused") {
    const Site tiled = scene_of_slabs({slab("a", 0, 4), slab("b", 4, 10), slab("no_fly", 1, 9)});
    CHECK(error_of([&] { return offences(tiled, "area_id==no_fly"); }) == Contains("put it before them"));
    const Site chink = scene_of_slabs({slab("a", 0, 2), slab("b", 2.1, 10), slab("no_fly", 1, 9)});
    CHECK(offences(chink, "area_id==no_fly") == 0);
    CHECK(offences(chink, "area_id==no_fly", "0,2.05,5,5\n") == 1);
}

TEST_CASE("a gate on air that no area sets is refused") {
    const Site site = scene_of_slabs({slab("a", 0, 10)}, R"({"wind_ms": [20, 0, 0], "temperature": 30})");
    CHECK(error_of([&] { return offences(site, "wind_speed>10"); }) == Contains("no area sets wind_velocity"));
    CHECK(error_of([&] { return offences(site, "sea_level_atm<1"); }) == Contains("no area sets sea_level_atm"));
    CHECK(offences(site, "temperature>25") == 1);
    CHECK(offences(site, "wind_speed>0", "0,5,5,5\n", Turbulence::light) == 1);
}

TEST_CASE("a flight that is upside down does not pass for touching the scene at take-off") {
    const Site site = scene_of_slabs({slab("a", 0, 10)});
    const std::string z_down = "0,5,5,0.02\n1,5,5,-8\n";
    CHECK(error_of([&] { return offences(site, "z>5", z_down); }) == Contains("upside down"));
    CHECK(offences(site, "crossed>0", z_down) == 1);
    CHECK(offences(site, "z>5", "0,5,5,0\n1,5,5,-0.4\n") == 0);
    CHECK(offences(site, "z>5", "0,5,5,4\n1,5,5,-2\n") == 0);
}

TEST_CASE("nobody knows what a pose without a position has crossed") {
    CHECK(offences(scene_of_slabs({slab("a", 0, 10)}), "crossed>0", "t,x,y,z,valid\n0,5,5,5,1\n1,,,,0\n") == 1);
}
