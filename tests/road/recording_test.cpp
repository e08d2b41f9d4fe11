#include "road/roads.hpp"

#include "geometry/box.hpp"
#include "road/recording/noise.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace diorama::road::testing {
namespace {

using diorama::testing::error_of;
using doctest::Approx;
using doctest::Contains;
using Way = std::vector<Vec3>;

/// A point each metre: three lobes with a tightest radius of about 30 m, and hills 12 m high of up to 6%.
const Way circuit = [] {
    Way points;
    for (const Vec2& point : loop_of(2000, [](double angle) { return polar(200 + 70 * maths::sin(3 * angle), angle); }))
        points.emplace_back(point, 6 * maths::sin(2 * maths::atan2(point.y, point.x)));
    return resample(points, true, 1);
}();

Way laps(double count) {
    Way way;
    for (std::size_t i = 0; static_cast<double>(i) < count * static_cast<double>(circuit.size()); ++i)
        way.push_back(circuit[i % circuit.size()]);
    return way;
}

/// From the circuit's start, outwards.
Way side_road(int length, double angle_rad) {
    Way way;
    for (int metre = 1; metre <= length; ++metre) way.push_back(circuit.front() + Vec3(polar(metre, angle_rad), 0));
    return way;
}

Way reversed(const Way& way) {
    return {way.rbegin(), way.rend()};
}

Way operator+(Way way, const Way& more) {
    way.insert(way.end(), more.begin(), more.end());
    return way;
}

/// A fix each second at 8 m/s, with a jitter and a slow drift, both worse in height.
CourseInput recording_of(const Way& way, std::uint64_t seed = 1) {
    Random random(seed);
    const auto error = [&] {
        Vec3 vector;
        for (int axis = 0; axis < 3; ++axis) vector[axis] = random.normal() * (axis == 2 ? 2 : 1);
        return vector;
    };
    CourseInput input{
        .course = {.units = CourseUnits::metres}, .list_name = "points", .origin = LonLat{}, .is_track = true};
    Vec3 drift{0};
    for (std::size_t i = 0; i < way.size(); i += 8) {
        drift = 0.95 * drift + 0.3 * error();
        const Vec3 fix = way[i] + drift + 0.6 * error();
        input.course.rows.push_back({fix, fix.z});
        input.times.push_back(static_cast<double>(i) / 8);
    }
    return input;
}

double farthest_from(const Way& way, const Centerline& line) {
    double farthest = 0;
    for (const Station& station : line.stations) {
        double nearest = line.length;
        for (const Vec3& point : way) nearest = std::min(nearest, glm::distance(Vec2(point), Vec2(station.position)));
        farthest = std::max(farthest, nearest);
    }
    return farthest;
}

RecordingNotes check_is_the_circuit(const CourseInput& input) {
    const Design design = design_road(input, {});
    const Centerline& line = design.line;
    Box3 bounds;
    double turning = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        bounds.add(line.stations[i].position);
        turning += std::abs(line.stations[i].curvature) * glm::length(line.chord(i));
    }
    CHECK(line.closed);
    CHECK(line.length == Approx(circuit.size()).epsilon(0.02));
    CHECK(farthest_from(circuit, line) < 9);
    CHECK(steepest_place(line).grade < 0.16);
    CHECK(bounds.size().z == Approx(14).epsilon(0.35));
    CHECK(turning < 22); // the circuit turns by 16 radians, and the fixes by 30 a lap
    return design.recording.value_or(RecordingNotes{});
}

TEST_CASE("any number of recorded laps gives one smooth lap, which starts where they do") {
    std::uint64_t seed = 0;
    for (const double count : {0.98, 1.0, 1.05, 1.5, 2.4, 6.0}) {
        CAPTURE(count);
        const CourseInput input = recording_of(laps(count), ++seed);
        const RecordingNotes notes = check_is_the_circuit(input);
        CHECK(notes.laps == Approx(count).epsilon(0.04));
        CHECK(notes.plan_noise == Approx(0.65).epsilon(0.15));
        CHECK(glm::distance(design_road(input, {}).line.stations[0].position, circuit[0]) < 15);
    }
}

TEST_CASE("wild fixes and standstills are counted and left out") {
    Way way = laps(1);
    way.insert(way.begin() + 700, 8 * 60, way[700]);
    CourseInput input = recording_of(way);
    for (const std::size_t row : {0U, 30U, 33U, 200U, 201U, 202U}) input.course.rows[row].position += Vec2{90, -70};
    input.course.rows[50].height = -300;
    const RecordingNotes notes = check_is_the_circuit(input);
    CHECK(notes.wild_fixes == 6);
    CHECK(notes.standstill_fixes == Approx(60).epsilon(0.1));
}

TEST_CASE("the way to and from the circuit is left out") {
    const Way out = side_road(400, -0.4);
    CHECK(check_is_the_circuit(recording_of(reversed(out) + laps(1) + out)).left_out == Approx(800).epsilon(0.06));
    CHECK(check_is_the_circuit(recording_of(reversed(out) + laps(3) + side_road(900, -0.9))).left_out ==
          Approx(1300).epsilon(0.06));
}

TEST_CASE("the corner at which the way to a circuit joins it is not cut off") {
    const Way square = resample(Way{{0, 0, 0}, {500, 0, 0}, {500, 500, 0}, {0, 500, 0}}, true, 1);
    const Way out = resample(Way{{0, 0, 0}, {-250, -250, 0}}, false, 1);
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const Centerline line = design_road(recording_of(reversed(out) + square + out, seed), {}).line;
        CHECK(line.closed);
        CHECK(farthest_from(square, line) < 7);
    }
}

TEST_CASE("a bend between two fixes does not spread to the straights beside it") {
    // 75 m from fix to fix, round a right angle at the origin.
    Fixes fixes;
    for (std::uint32_t i = 0; i < 20; ++i) {
        const double along = 75 * (i - 9.5);
        fixes.push_back({{std::min(along, 0.0), std::max(along, 0.0)}, 0, 3.0 * i, i});
    }
    for (const Fix& fix : with_gaps_filled(fixes).fixes)
        if (fix.row != 9) CHECK(std::min(std::abs(fix.position.x), std::abs(fix.position.y)) < 0.5);
}

TEST_CASE("a lap through the pits does not bend the mean") {
    Way way = laps(4);
    for (std::size_t i = 0; i < 200; ++i)
        way[circuit.size() + 300 + i] *= 1 + 0.06 * maths::sin(maths::pi * static_cast<double>(i) / 200);
    CHECK(farthest_from(circuit, design_road(recording_of(way), {}).line) < 3);
}

TEST_CASE("a trip from one place to another stays open, and one there and back gives the road once") {
    const Way road = laps(0.6);
    for (const Way& way : {road, road + reversed(road)}) {
        const Centerline line = design_road(recording_of(way), {}).line;
        CHECK_FALSE(line.closed);
        CHECK(line.length == Approx(road.size()).epsilon(0.025));
    }
}

TEST_CASE("fixes far apart are joined as a vehicle would drive, and a bend without a fix is named") {
    // Six fixes a lap. Straight lines between them would cut 13% off the radius, and a spline under 1%.
    constexpr double radius = 100;
    Fixes fixes;
    for (std::uint32_t i = 0; i < 30; ++i) fixes.push_back({polar(radius, i * maths::pi / 3), 0, 3.0 * i, i});
    const FilledFixes filled = with_gaps_filled(fixes);
    CHECK(median_step(filled.fixes) < 11);
    for (const Fix& fix : filled.fixes)
        if (fix.row > 5 && fix.row < 24) CHECK(glm::length(fix.position) > 0.99 * radius);
    CHECK(filled.hidden_bend.value().length == Approx(radius));

    for (Fix& fix : fixes) fix.time *= std::abs(fix.time); // as in a planned route, where times say nothing
    CHECK(with_gaps_filled(fixes).fixes.size() == fixes.size());
}

TEST_CASE("heights that wander while the receiver stands are taken to wander on the way too") {
    // 2 m in 10 s are a variance of 0.4 a second, or of 0.88 if that is the median; and a second is 4 m.
    Fixes fixes;
    for (int second = 0; second < 200; ++second)
        fixes.push_back({{4 * std::max(0, second - 60), 0}, 0.2 * second, 1.0 * second});
    CHECK(drift_shown_at_stops(fixes) == Approx(0.22).epsilon(0.01));
    fixes.erase(fixes.begin(), fixes.begin() + 60);
    CHECK(drift_shown_at_stops(fixes) == 0);
}

TEST_CASE("a street corner stays sharp, while the streets become straight") {
    const Way way = reversed(side_road(500, 0)) + side_road(500, maths::pi / 2);
    const Centerline line = design_road(recording_of(way), {}).line;
    double nearest = line.length;
    for (const Station& station : line.stations) {
        const double from_corner = glm::distance(Vec2(station.position), Vec2(circuit.front()));
        nearest = std::min(nearest, from_corner);
        if (from_corner > 80) CHECK(std::abs(station.curvature) < 0.01);
    }
    CHECK(nearest < 5);
}

TEST_CASE("typed and surveyed points are not smoothed, unless the user asks") {
    CourseInput survey = input_of({}, true);
    survey.origin = LonLat{};
    Random random(1);
    for (std::size_t i = 0; i < circuit.size(); i += 4)
        survey.course.rows.push_back({Vec2(circuit[i]) + 0.02 * random.normal(), circuit[i].z});
    CHECK_FALSE(design_road(survey, {}).recording);

    CourseInput typed = recording_of(laps(3));
    typed.origin.reset();
    CHECK(design_road(typed, {}).line.length > 3.0 * static_cast<double>(circuit.size()));
    CHECK(design_road(typed, {.recording = {.laps = Laps::one}}).line.length == Approx(circuit.size()).epsilon(0.02));

    // A wave of 2 pi times the smoothing length keeps half of its height.
    CourseInput wave = input_of({}, false);
    for (int x = 0; x < 2000; x += 2) wave.course.rows.push_back({{x, 0}, maths::sin(x / 20.0)});
    CHECK(design_road(wave, {.recording = {.smooth = 20}}).line.at(20 * 16.5 * maths::pi).position.z ==
          Approx(0.5).epsilon(0.01));
}

TEST_CASE("the long straights of a thinned track are no wild fixes") {
    CourseInput thinned = recording_of({});
    for (int leg = 0; leg < 16; ++leg) {
        const double way = leg % 2 == 0 ? 1 : -1;
        for (int step = 0; step <= 7; ++step)
            thinned.course.rows.push_back(
                {Vec2{200 * way, 60 * leg} + polar(30, maths::pi * (step / 7.0 - 0.5)) * Vec2{way, 1}});
    }
    CHECK(design_road(thinned, {}).line.length == Approx(15 * 400 + 16 * 30 * maths::pi).epsilon(0.01));
}

TEST_CASE("an oval, on which noise seldom turns the bend the other way, gets no kinks") {
    Way oval;
    for (const Vec2& point : loop_of(3000, [](double angle) { return polar(1, 3 * angle) * Vec2{200, 120}; }))
        oval.emplace_back(point, 0);
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Centerline line = design_road(recording_of(oval, seed), {}).line;
        CHECK(1 / std::abs(std::ranges::max(line.stations, {},
                                            [](const Station& station) { return std::abs(station.curvature); })
                               .curvature) >
              36); // of 72
    }
}

TEST_CASE("a recorded spiral keeps its turns, and heights of 0 before a fix are no heights") {
    Way spiral;
    for (int metre = 0; metre < 1000; ++metre) spiral.emplace_back(polar(40, metre / 40.0), metre / 20.0);
    CHECK(design_road(recording_of(spiral), {}).line.length == Approx(1000).epsilon(0.03));

    CourseInput input = recording_of(laps(2));
    for (std::size_t row = 0; row < input.course.rows.size(); ++row)
        input.course.rows[row].height = row < 25 ? 0 : input.course.rows[row].height.value_or(0) + 500;
    check_is_the_circuit(input);
}

TEST_CASE("a receiver that never moved, and smoothing that would shrink the course, are refused") {
    CHECK(error_of([] { return design_road(recording_of(Way(1600, Vec3{0})), {}); }) == Contains("does not move"));
    CHECK(error_of([] { return design_road(recording_of(laps(1)), {.recording = {.smooth = 400}}); }) ==
          Contains("--smooth"));
}

TEST_CASE("--laps all keeps the whole way, and --smooth 0 the fixes") {
    const CourseInput input = recording_of(laps(2.5));
    CHECK(design_road(input, {.recording = {.laps = Laps::all}}).line.length == Approx(laps(2.5).size()).epsilon(0.02));
    CHECK(Vec2(design_road(input, {.recording = {0, Laps::all}}).line.stations[0].position) ==
          input.course.rows[0].position);
}

TEST_CASE("two passes of a recording over one place are on one level, and an overpass may lift them") {
    Way eight;
    for (const Vec2& point : loop_of(500, [](double angle) {
             return Vec2{300 * maths::cos(angle), 150 * maths::sin(2 * angle)};
         }))
        eight.emplace_back(point, 0);
    const CourseInput input = recording_of(resample(eight, true, 1), 2);
    const auto gap = [&](const DesignOptions& options) {
        const RoadCrossing crossing = find_crossings(design_road(input, options).line, 9).at(0);
        return std::abs(crossing[0].position.z - crossing[1].position.z);
    };
    CHECK(gap({}) < 0.1);
    CHECK(gap({.overpass = {5}}) >= 5);

    // A real bridge stays, also at the start line.
    for (std::size_t i = 0; i < eight.size(); ++i)
        eight[i].z = 3.5 * maths::sin(2 * maths::pi * static_cast<double>(i) / 500);
    std::ranges::rotate(eight, eight.begin() + 125);
    const Way lap = resample(eight, true, 1);
    const Road bridged(recording_of(lap + lap + lap + lap));
    const RoadCrossing crossing = find_crossings(bridged.design.line, 9).at(0);
    CHECK(std::abs(crossing[0].position.z - crossing[1].position.z) > 4.5);
    CHECK(bridged.model.meetings().empty());
}

std::string gpx_track(const std::string& name, double lon, int points) {
    std::string text = "<trk><name>" + name + "</name><trkseg>";
    for (int i = 0; i < points; ++i) text += fmt::format(R"(<trkpt lat="{}" lon="{}"/>)", 48 + i / 1000.0, lon);
    return text + "</trkseg></trk>";
}

TEST_CASE("of several tracks the user chooses one, from a list") {
    const Document two{"two.gpx", "<gpx><trk/>" + gpx_track("Out", 11, 3) + gpx_track("Back", 12, 4) + "</gpx>"};
    CHECK(error_of([&] { return read_course_input(two); }) ==
          Contains("--track: 1 'Out' (track of 222 m), 2 'Back' (track of 334 m)"));
    CHECK(read_course_input(two, "2").course.rows.size() == 4);
    CHECK(read_course_input(two, "out").course.rows.size() == 3);
    CHECK(error_of([&] { return read_course_input(two, "3"); }) == Contains("there is no '3'"));

    std::string far_apart = gpx_track("", 11, 3) + gpx_track("", 12, 3);
    far_apart.erase(far_apart.find("</trk>"), std::string_view("</trk><trk><name></name>").size());
    CHECK(error_of([&] { return parsed("<gpx>" + far_apart + "</gpx>"); }) == Contains("several courses"));

    const CourseInput with_scrap = parsed("<gpx>" + gpx_track("", 12, 1) + gpx_track("", 11, 5) + "</gpx>");
    CHECK(with_scrap.course.rows.size() == 5);
    CHECK(with_scrap.warnings.size() == 1);
    CHECK(error_of([] { return parsed(std::string("\x0e\x10\0\0\0\0\0\0.FIT\0\0", 14)); }) == Contains("gpsbabel"));
}

} // namespace
} // namespace diorama::road::testing
