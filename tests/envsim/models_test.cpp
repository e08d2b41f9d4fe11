#include "envsim/fixtures.hpp"
#include "envsim/models/gps.hpp"
#include "envsim/output/column_digits.hpp"

#include <fmt/format.h>

using namespace diorama;
using namespace diorama::envsim;
using namespace diorama::envsim::testing;
using doctest::Approx;

namespace {

/// From pairs of azimuth and elevation.
Site sky_of(const std::vector<std::pair<int, int>>& places) {
    std::vector<std::string> entries;
    entries.reserve(places.size());
    for (const auto& [azimuth, elevation] : places)
        entries.push_back(
            fmt::format(R"({{"azimuth_deg": {}, "elevation_deg": {}, "snr_db": 40}})", azimuth, elevation));
    return scene_of({{"radio.json", R"({"satellites": [)" + join(entries, ",") + "]}"}});
}

/// Level along x, a pose a second.
std::string straight_flight(int poses, double speed_m_s, double height_m) {
    std::string trace;
    for (int i = 0; i < poses; ++i) trace += fmt::format("{},{},0,{}\n", i, i * speed_m_s, height_m);
    return trace;
}

/// About a mean of zero.
double covariance(const std::vector<double>& values, std::size_t lag) {
    double sum = 0;
    for (std::size_t i = lag; i < values.size(); ++i) sum += values[i] * values[i - lag];
    return sum / static_cast<double>(values.size() - lag);
}

} // namespace

TEST_CASE("the atmosphere is the standard one") {
    CHECK(air_at(0, 15, 1).density_kg_m3 == Approx(1.2250));
    CHECK(air_at(1000, 15, 1).pressure_pa == Approx(89'874.6));
    CHECK(air_at(11'000, 15, 1).pressure_pa == Approx(22'632.1));
    CHECK(air_at(20'000, 15, 1).pressure_pa == Approx(5474.89));
    CHECK(std::isnan(air_at(25'000, 15, 1).pressure_pa));
}

TEST_CASE("airspeed is against the wind, and ground effect falls with distance") {
    const Site site{.areas = {{"all"}, {Box3{Vec3(-9), Vec3(9)}}, {0}},
                    .properties = {{"wind_x", {0}},
                                   {"wind_y", {4}},
                                   {"wind_z", {0}},
                                   {"temperature", {15}},
                                   {"sea_level_atm", {1}}},
                    .boundaries = boundaries_of({{"ground", Face::turned(Vec3(0), {99, 99}, Vec3(0))}})};
    const QueryOptions options{.columns = {"airspeed", "ground_effect"},
                               .models = {.physics = {.rotor_radius_m = 0.5}}};
    CHECK(answer(site, "0,0,0,0.5\n2,6,0,0.5\n2,6,0,2.5\n", options).rows() ==
          ",0.353553 5.000000,0.353553 5.000000,0.068041");
}

TEST_CASE("received power follows Friis, less a loss for each wall") {
    // 17.0206 dBm at a wavelength of 0.125 m arrives as -63.025 dBm after 100 m.
    const Site site{
        .boundaries = boundaries_of({{"ground", Face::turned(Vec3(0), {999, 999}, Vec3(0))},
                                     {"wall", Face::turned({50, 0, 0}, {9, 9}, {0, 90, 0})}}),
        .radio = {.transmitters = {{.power_dbm = 17.0206, .frequency_hz = 299'792'458 / 0.125}}, .wall_loss_db = 7}};
    CHECK(answer(site, "-100,0,0\n0,0,1000\n100,0,0\n", {.decimals = 3, .columns = {"dbm_value"}}).rows() ==
          "-63.025 -83.025 -70.025");
}

TEST_CASE("DOP has its textbook values") {
    const auto dop = [](const std::vector<std::pair<int, int>>& places) {
        return position_dop(sky_of(places).radio.satellites);
    };
    CHECK(dop({{0, 90}, {0, 0}, {120, 0}, {240, 0}}) == Approx(std::sqrt(8.0 / 3)));
    CHECK(dop({{0, 90}, {0, 30}, {120, 30}, {240, 30}}) == Approx(8.0 / 3));
    CHECK(std::isnan(dop({{0, 90}, {0, 30}, {120, 30}})));
    CHECK(std::isnan(dop({{0, 30}, {90, 30}, {180, 30}, {270, 30}})));
}

TEST_CASE("a wall to the east hides the satellite at azimuth 90") {
    Site site = sky_of({{90, 20}});
    site.boundaries = boundaries_of({{"wall", Face::turned({0, -5, 0}, {9, 9}, {90, 0, 0})}});
    CHECK(answer(site, "0,0,0\n0,-6,0\n", {.columns = {"satellites"}}).rows() == "0 1");
}

TEST_CASE("GPS noise is as large as the range error times the DOP") {
    const Answers answers =
        answer(sky_of({{0, 90}, {0, 30}, {120, 30}, {240, 30}}), straight_flight(5000, 0, 0),
               {.columns = {"gps_x", "gps_y", "gps_z"}, .gps_noise = true, .gps = {.range_error_m = 3}});
    double variance = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) variance += covariance(answers.numbers(axis), 0);
    CHECK(std::sqrt(variance) == Approx(8).epsilon(0.03));
}

TEST_CASE("the Dryden scales are those of MIL-F-8785C") {
    const DrydenScales scales = dryden_scales(Turbulence::light, 50);
    CHECK(scales.horizontal_length_m == Approx(202.29).epsilon(1e-4));
    CHECK(scales.vertical_length_m == Approx(50));
    CHECK(scales.horizontal_deviation_m_s == Approx(1.2296).epsilon(1e-4));
    CHECK(dryden_scales(Turbulence::severe, 50).vertical_deviation_m_s == Approx(2.315).epsilon(1e-4));
}

TEST_CASE("gusts have the Dryden variance and correlation length at any step") {
    const DrydenScales scales = dryden_scales(Turbulence::moderate, 50);
    for (const double step_m : {25.0, 100.0}) {
        const Answers answers = answer({}, straight_flight(40'000, step_m, 50),
                                       {.columns = {"wind_x", "wind_y", "wind_z"}, .turbulence = Turbulence::moderate});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::vector<double> gusts = answers.numbers(axis);
            const double deviation = axis < 2 ? scales.horizontal_deviation_m_s : scales.vertical_deviation_m_s;
            for (const std::size_t lag : {0U, 1U, 2U, 8U}) {
                const double lengths = static_cast<double>(lag) * step_m /
                                       (axis < 2 ? scales.horizontal_length_m : scales.vertical_length_m);
                const double expected = std::exp(-lengths) * (axis == 0 ? 1 : 1 - lengths / 2);
                CHECK(std::abs(covariance(gusts, lag) / (deviation * deviation) - expected) < 0.06);
            }
        }
    }
}

TEST_CASE("a Disturbance PDU has its fields where Hakoniwa reads them") {
    const Site site{
        .areas = {{"a"}, {Box3{Vec3(0), Vec3(9)}}, {0}},
        .properties = {{"wind_y", {2}}, {"temperature", {21}}, {"gps_strength", {0.5}}, {"snr_value", {38}}}};
    const auto at = []<class Value>(const std::string& bytes, std::size_t offset, Value value) {
        return bytes.compare(offset, sizeof value, TextBuffer().binary(value).view()) == 0;
    };
    const std::string plain = answer(site, "1,1,1\n-1,1,1\n", {.format = Format::pdu}).text;
    CHECK(plain.size() == 136 + 120);
    CHECK(at(plain, 0, std::array<std::uint32_t, 6>{0x12345678, 1, 24, 120, 136, 0}));
    CHECK(at(plain, 24, std::array{21.0, 0.0, 2.0}));
    CHECK(at(plain, 112, std::array{1, 0, 1, 8}));
    CHECK(at(plain, 128, 0.5));

    const std::string extended = answer(site, "1,1,1\n", {.format = Format::pdu_signal}).text;
    CHECK(at(extended, 12, std::array{144, 160}));
    CHECK(at(extended, 112, std::array{missing, 38.0, missing}));
    CHECK(at(extended, 152, 0.5));
}

TEST_CASE("wind grows with height by the log law or the power law") {
    const auto wind = [](const char* law) {
        return answer({.open_wind = Vec3(4, 0, 1)}, "0,0,0\n0,0,10\n0,0,100\n",
                      {.decimals = 3, .columns = {"wind_x", "wind_z"}, .models = {.profile = parse_wind_profile(law)}})
            .rows();
    };
    CHECK(wind("log:0.1") == "0.000,1.000 4.000,1.000 6.000,1.000");    // ln 1000 / ln 100 is 1.5
    CHECK(wind("power:0.5") == "0.000,1.000 4.000,1.000 12.649,1.000"); // 4 sqrt(10)
    CHECK(wind("log:0.1:100") == "0.000,1.000 2.667,1.000 4.000,1.000");
    for (const char* law : {"log", "log:0", "log:20", "power:3", "cubic:0.1"})
        CHECK(error_of([&] { return parse_wind_profile(law); }) == Contains("no wind profile"));
}

TEST_CASE("a gust rises and falls as 1 - cosine, counted from the first pose") {
    const QueryOptions options{
        .decimals = 1, .columns = {"wind_y", "gust_y"}, .models = {.gusts = {{1, 6, {0, 8, 0}}}}};
    CHECK(answer({.open_wind = Vec3(0, 1, 0)}, "50,0,0,0\n52,0,0,0\n54,0,0,0\n55,0,0,0\n58,0,0,0\n", options).rows() ==
          "1.0,0.0 3.0,2.0 9.0,8.0 7.0,6.0 1.0,0.0");
}

TEST_CASE("drifting GPS error has its correlation time, and is twice as large vertically") {
    const Answers answers =
        answer(sky_of({{0, 90}, {0, 30}, {120, 30}, {240, 30}}), straight_flight(20'000, 0, 0),
               {.columns = {"gps_x", "gps_z"}, .gps_noise = true, .gps = {.range_error_m = 3, .drift_s = 4}});
    for (const std::size_t axis : {0U, 1U}) {
        const double variance = 64.0 / 6 * (axis == 0 ? 1 : 4);
        for (const std::size_t lag : {0U, 1U, 4U, 12U})
            CHECK(std::abs(covariance(answers.numbers(axis), lag) / variance -
                           std::exp(-0.25 * static_cast<double>(lag))) < 0.06);
    }
}

TEST_CASE("a pose's turbulence and GPS error do not depend on the range of times") {
    const auto rows = [](const TimeRange& range) {
        return answer(sky_of({{0, 90}, {0, 30}, {120, 30}, {240, 30}}), straight_flight(6000, 1, 50),
                      {.columns = {"t", "wind_x", "gps_z"},
                       .turbulence = Turbulence::light,
                       .gps_noise = true,
                       .gps = {.drift_s = 60}},
                      {}, {.range = range})
            .rows();
    };
    const std::string last = rows(parse_time_range("5990:"));
    CHECK(last.starts_with("5990,"));
    CHECK(rows({}).ends_with(last));
}

TEST_CASE("the transmitter that serves a pose is the strongest, and a log a hair under the ground keeps it") {
    Site site = scene_of({{"radio.json", R"({"transmitters": [
        {"name": "west", "position": [0, 100, 1], "power_dbm": 0, "frequency_hz": 1e9},
        {"position": [0, -100, 1], "power_dbm": 0, "frequency_hz": 1e9}]})"}});
    site.boundaries = boundaries_of({{"ground", Face::turned(Vec3(0), {999, 999}, Vec3(0))}});
    CHECK(
        answer(site, "0,90,1\n0,-90,1\n0,0,-0.0002\n0,0,-1\n", {.decimals = 0, .columns = {"transmitter", "dbm_value"}})
            .rows() == "west,-52 transmitters[1],-52 west,-72 west,-82");
}

TEST_CASE("a column's digits are those of each number by itself") {
    Random random(2);
    std::vector<double> values{0, -0.0, -1e-9, 0.5, 9.99999999, -99999.99999999, 999'998.99999999, 0.25, 0.125, 100};
    const std::size_t chosen = values.size();
    ColumnDigits digits;
    for (int round = 0; round < 70; ++round) {
        const int decimals = 1 + round % 7;
        values.resize(chosen);
        for (int i = 0; values.size() < ColumnDigits::most_rows; ++i)
            values.push_back(random.uniform(-1, 1) * std::pow(10, i % 9 - 3));
        REQUIRE(digits.assign(values, decimals));
        TextBuffer together;
        TextBuffer alone;
        for (std::size_t row = 0; row < values.size(); ++row) {
            together.advance_to(digits.write(together.room(number_room), row)).put(' ');
            alone.fixed(values[row], decimals).put(' ');
        }
        CHECK(together.view() == alone.view());
    }
    CHECK_FALSE(digits.assign(std::array{1.0, missing}, 6));
    CHECK_FALSE(digits.assign(std::array{1e6}, 6));
}
