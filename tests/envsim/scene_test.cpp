#include "envsim/fixtures.hpp"

#include <fmt/format.h>

using namespace diorama;
using namespace diorama::envsim;
using namespace diorama::envsim::testing;

namespace {

/// 'east' comes first in the file, and 'west' first in space. They overlap from x = 4 to 6.
constexpr const char* two_areas = R"({"space_areas": [
    {"area_id": "east", "bounds": {"min": {"x": 4, "y": 0, "z": 0}, "max": {"x": 10, "y": 9, "z": 9}}},
    {"area_id": "west", "bounds": {"min": {"x": 0, "y": 0, "z": 0}, "max": {"x": 6, "y": 9, "z": 9}}}]})";

Files with_properties(const std::string& east, const std::string& west = "{}") {
    return {{"area.json", two_areas},
            {"area_property.json", R"({"area_properties": [{"area_id": "east", "properties": )" + east +
                                       R"(}, {"area_id": "west", "properties": )" + west + "}]}"}};
}

Files with_links(const std::string& links) {
    return {{"area.json", two_areas},
            {"property.json", R"({"area_properties": [{"id": "p", "properties": {"temperature": 30}}]})"},
            {"link.json", R"({"links": [)" + links + "]}"}};
}

doctest::String fault_in(const Files& files) {
    return error_of([&] { return scene_of(files); });
}

} // namespace

TEST_CASE("the rule sets differ in overlaps, edges and defaults") {
    const auto under = [](const Rules& rules) {
        return answer(scene_of(with_properties(R"({"temperature": 20})"), rules), "5,1,1\n10,1,1\n10.1,1,1\n1,1,1\n",
                      {.decimals = 0, .columns = {"area_id", "temperature"}})
            .rows();
    };
    CHECK(under(documented) == "east,20 east,20 ,15 west,15");
    CHECK(under(drone_core) == "east,20 east,20 east,20 west,0");
    CHECK(under(upstream_envsim) == "west,0 ,0 ,0 west,0");
}

TEST_CASE("a scene of many areas keeps them with their properties, and errors name the right entry") {
    const auto many = [](std::string_view last_id, std::string_view last_height, std::string_view first_note) {
        constexpr int last = 2999;
        std::string areas;
        std::string sets;
        for (int i = 0; i <= last; ++i) {
            areas += fmt::format(R"({{"area_id": "a{0}", "bounds": {{"min": [{0}, 0, 0], "max": [{0}.5, 1, {1}]}}}},)",
                                 i, i == last ? last_height : "1");
            sets += fmt::format(R"({{"area_id": "{}", "properties": {{"temperature": {}, "note": {}}}}},)",
                                i == last ? std::string(last_id) : fmt::format("a{}", last - i), last - i,
                                i == 0      ? first_note
                                : i == last ? "7"
                                            : "null");
        }
        return Files{{"area.json", R"({"space_areas": [)" + areas + "]}"}, {"area_property.json", '[' + sets + ']'}};
    };
    CHECK(answer(scene_of(many("a0", "1", "3")), "0.2,0,0\n1700.2,0,0\n2999.2,0,0\n",
                 {.decimals = 0, .columns = {"area_id", "temperature", "note"}})
              .rows() == "a0,0,7 a1700,1700, a2999,2999,3");
    CHECK(fault_in(many("a0", "-1", "3")) == Contains("area.json: space_areas[2999].bounds: area 'a2999' is inverted"));
    CHECK(fault_in(many("b", "1", "3")) == Contains("[2999].area_id: there is no area 'b'"));
    CHECK(fault_in(many("a9", "1", "3")) == Contains("[2999].area_id: area 'a9' already has [2990]"));
    CHECK(fault_in(many("a0", "1", R"("calm")")) == Contains("[0].properties.note: the text 'calm' where a number"));
}

TEST_CASE("the rule sets differ in the order of the angles and in whether edges count") {
    Files files = with_properties("{}");
    files["boundary.json"] = R"([{"name": "a", "position": [0, 0, 0], "size": [2, 2], "rotation": [90, 0, 0]}])";
    const auto under = [&](const Rules& rules) {
        return answer(scene_of(files, rules), "0,3,0.5\n0,0.5,5\n",
                      {.decimals = 1, .columns = {"boundary_z", "normal_y", "normal_z"}})
            .rows();
    };
    CHECK(under(documented) == "0.5,1.0,0.0 1.0,1.0,0.0");
    CHECK(under(drone_core) == ",, 0.0,0.0,1.0");
    CHECK(under(upstream_envsim) == ",, ,,");
}

TEST_CASE("an area without properties stops only the rules whose program would crash, and only there") {
    const Files files = with_links(R"({"area_id": "east", "area_property_id": "p"})");
    const auto under = [&](const Rules& rules, const char* trace) {
        return answer(scene_of(files, rules), trace, {.decimals = 0, .columns = {"temperature"}}).rows();
    };
    CHECK(under(documented, "8,1,1\n1,1,1\n") == "30 15");
    CHECK(under(drone_core, "8,1,1\n") == "30");
    CHECK(error_of([&] { return under(drone_core, "8,1,1\n1,1,1\n"); }) ==
          Contains("trace:2: the pose is in area 'west'"));
}

TEST_CASE("any numeric property becomes a column, and remarks are passed over") {
    const Answers answers = answer(scene_of(with_properties(R"({"humidity": 0.5, "note": "damp", "dbm_value": -70})")),
                                   "8,1,1\n1,1,1\n", {});
    CHECK(answers.text.find(",boundary_distance,dbm_value,humidity\n") != std::string::npos);
    CHECK(answers.numbers(19).front() == 0.5);
    CHECK(std::isnan(answers.numbers(19).back()));
}

TEST_CASE("a fault in a scene is named by file and entry") {
    CHECK(fault_in(with_properties(R"({"temprature": 3})")) ==
          Contains("area_property.json: area_properties[0].properties.temprature: 'temprature' is nearly"));
    CHECK(fault_in(with_properties(R"({"wind": [1, 2, 3]})")) == Contains("'wind_velocity'"));
    CHECK(fault_in(with_properties(R"({"hdop_value": 3, "dop_value": null})")) == "no error");
    CHECK(fault_in(with_properties(R"({"temperature": "warm"})")) == Contains("[0].properties.temperature"));
    CHECK(fault_in(with_properties(R"({"rain": "3"})", R"({"rain": 3})")) == Contains("[0].properties.rain"));
    CHECK(fault_in(with_properties(R"({"wind_velocity": [1, 2]})")) == Contains("[0].properties.wind_velocity"));
    CHECK(fault_in(with_properties(R"({"x": 1})")) == Contains("cannot be called 'x'"));
    CHECK(fault_in(with_links(R"({"area_id": "north", "area_property_id": "p"})")) ==
          Contains("link.json: links[0].area_id: there is no area 'north'"));
    CHECK(fault_in(with_links(R"({"area_id": "east", "area_property_id": "q"})")) == Contains("no property set 'q'"));
    CHECK(fault_in({{"area.json", two_areas}}) == Contains("no area_property.json"));
    CHECK(fault_in({{"radio.json", R"({"satelites": []})"}}) == Contains("did you mean 'satellites'"));

    const auto edited = [](const char* file, const std::string& from, const std::string& to) {
        Files files = with_properties("{}");
        files[file].replace(files[file].find(from), from.size(), to);
        return fault_in(files);
    };
    CHECK(edited("area.json", "10", "3") == Contains("area.json: space_areas[0].bounds: area 'east' is inverted"));
    CHECK(edited("area.json", "west", "east") ==
          Contains("space_areas[1].area_id: 'east' is also the id of space_areas[0]"));
    CHECK(edited("area_property.json", "west", "east") == Contains("already has area_properties[0]"));
    CHECK(edited("area_property.json", "west", "wets") == Contains("there is no area 'wets'"));
}

TEST_CASE("walls written for the other order of angles earn a warning") {
    const std::string wall = R"({"name": "w", "position": [0, 0, 0], "size": [2, 2], "rotation": [30, 0, 90]})";
    const Files files{{"boundary.json", "[" + wall + "," + wall + "," + wall + "]"}};
    CHECK(scene_of(files).caveats.size() == 1);
    CHECK(scene_of(files, drone_core).caveats.empty());
}

TEST_CASE("wind under another key, and a file under another name, are named and stop a gate") {
    const auto gate = [](const Files& files, const char* condition) {
        return error_of([&] {
            return answer(scene_of(files), "t,x,y,z\n0,8,1,1\n", {.conditions = {parse_condition(condition)}});
        });
    };
    const Files misspelt = with_properties(R"({"wind_vector": [20, 0, 0]})", R"({"wind_velocity": [1, 0, 0]})");
    CHECK(gate(misspelt, "wind_speed>10") == Contains("'wind_vector' is not read as the wind"));
    CHECK(gate(misspelt, "z>10") == "no error");
    CHECK(answer(scene_of(misspelt), "8,1,1\n", {}).warned() == Contains("'wind_vector'"));

    for (const char* stray :
         {"boundaries.json", "Boundary.json", "walls.json", "town.geojson", "buildings.obj", "obstacles.fbx"}) {
        Files files = with_properties("{}");
        files[stray] = "[]";
        CHECK(gate(files, "z>10") == Contains(stray));
    }
    Files tidy = with_properties("{}");
    for (const char* other : {"boundary.json", "boundary.old.json", "report.json", "scene.obj"}) tidy[other] = "[]";
    CHECK(gate(tidy, "z>10") == "no error");
    tidy["obstacles.obj"] = tidy["obstacles_2.geojson"] = "";
    CHECK(gate(tidy, "z>10") == Contains("'obstacles_2.geojson'"));
}

TEST_CASE("a property of an older scene keeps a name that a column has since taken") {
    CHECK(answer(scene_of(with_properties(R"({"clearance": 7})")), "8,1,1\n",
                 {.decimals = 0, .columns = {"clearance"}, .derived = true})
              .rows() == "7");
}

TEST_CASE("a zone model becomes cells, as its documents say or as its own program has it") {
    const Files files{{"environment_model.json", R"({"meta": {"origin_latlon": [35, 139]},
        "grid": {"min": [0, 0, 0], "max": [35, 10, 30], "cell_m": [10, 10, 10]},
        "base": {"wind": {"dir_deg": 90, "speed_ms": 2}, "gps_strength": 0.8},
        "zones": [
          {"priority": 9, "shape": {"rect": {"min_m": [0, 0], "max_m": [10, 10]}}, "effect": {"mode": "absolute", "wind_ms": [9, 0, 0]}},
          {"priority": 1, "shape": {"rect": {"center_m": [5, 5], "size_m": [2, 2]}}, "effect": {"mode": "scale", "scale": 2, "gps_scale": 0.5}},
          {"shape": {"circle": {"center_m": [15, 5], "radius_m": 1}},
           "effect": {"mode": "vortex", "vortex": {"center_m": [13, 5], "gain": 10, "clockwise": true}}}]})"}};
    const auto under = [&](const Rules& rules) {
        return answer(scene_of(files, rules), "1,1,1\n11,1,1\n34,1,1\n21,1,25\n",
                      {.decimals = 1, .columns = {"area_id", "wind_x", "wind_y", "gps_strength"}})
            .rows();
    };
    CHECK(under(documented) == "area_0_0,9.0,0.0,0.4 area_0_1,0.0,-3.0,0.8 area_0_3,0.0,2.0,0.8 area_0_2,0.0,2.0,0.8");
    CHECK(under(upstream_envsim) == "area_0_0,18.0,0.0,0.4 area_0_1,0.0,7.0,0.8 ,0.0,0.0, ,0.0,0.0,");
    CHECK(scene_of(files).home == LonLat{139, 35});
    CHECK(fault_in({{"environment_model.json", R"({"grid": {"extent_m": [1e6, 1e6, 1], "cell_m": [1, 1, 1]}})"}}) ==
          Contains("cells in a zone model"));
}
