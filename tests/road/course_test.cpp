#include "road/roads.hpp"

#include "geometry/loop.hpp"
#include "support/errors.hpp"

namespace diorama::road::testing {
namespace {

using diorama::testing::error_of;
using doctest::Approx;
using doctest::Contains;
using Numbers = std::vector<double>;

Numbers heights_of(const std::string& rows, bool closed, const HeightOptions& options = {}) {
    return resolve_heights(parsed(rows).course.rows, closed, options).values;
}

doctest::String refusal_of(const std::string& text) {
    return error_of([&] { return design_road(parsed(text), {}); });
}

TEST_CASE("a slope applies from the segment that arrives at its row, and a step from the next") {
    const std::string rows = "[[0,0,1], [5,0], [15,0,null,1], [20,0], [25,0,9], [35,0,null,-0.5]]";
    CHECK(heights_of(rows, false) == Numbers{1, 1, 3, 4, 9, 8});
    CHECK(heights_of(rows, false, {.rule = DeltaRule::step}) == Numbers{1, 1, 1, 2, 9, 10});
    CHECK(heights_of(rows, false, {.delta_run = 10, .scale = 2}) == Numbers{2, 2, 4, 5, 18, 17});
}

TEST_CASE("without deltas, heights are interpolated by distance, round the seam of a loop too") {
    CHECK(heights_of("[[0,0], [1,0,2], [2,0], [5,0,6], [9,0]]", false) == Numbers{2, 2, 3, 6, 6});
    CHECK(heights_of("[[0,0], [1,0,0], [1,1], [0,1,4]]", true) == Numbers{2, 0, 2, 4});
    CHECK(heights_of("[[0,0], [1,0]]", false, {.base = 7}) == Numbers{7, 7});
}

TEST_CASE("deltas that miss the start of a loop are evened out after the last given height") {
    const Heights heights =
        resolve_heights(parsed("[[0,0,0,1], [5,0,1], [5,5], [0,5,null,0.5]]").course.rows, true, {});
    CHECK(heights.mismatch == 3);
    CHECK(heights.values == Numbers{0, 1, 1, 0.5});
}

TEST_CASE("the road never overshoots the heights of its points") {
    Random random(3);
    CourseInput input = input_of(loop_of(30, [&](double angle) { return polar(random.uniform(20, 60), angle); }), true);
    for (CourseRow& row : input.course.rows) row.height = 3.0 * random.below(3);
    const Centerline line = design_road(input, {.sampling = {.samples = 10}}).line;
    REQUIRE(line.size() == 300);
    for (std::size_t i = 0; i < line.size(); ++i) {
        const double climb = line.stations[(i / 10 + 1) * 10 % 300].position.z - line.stations[i / 10 * 10].position.z;
        CHECK((climb == 0 ? line.chord(i).z == 0 : line.chord(i).z * climb > 0));
    }
}

TEST_CASE("a steady slope stays steady over uneven points") {
    const Centerline line = design_road(parsed("[[0,0,0,1], [1,0], [30,0], [33,0], [90,0]]"), {}).line;
    for (const Station& station : line.stations) CHECK(station.position.z == Approx(station.position.x / 5));
}

TEST_CASE("bends get more samples than straights, and report their radius") {
    const Centerline line =
        design_road(input_of(loop_of(36, [](double angle) { return polar(10, -angle); }), true), {}).line;
    CHECK(line.size() > 72);
    CHECK(line.length == Approx(20 * maths::pi).epsilon(1e-3));
    for (const Station& station : line.stations) CHECK(std::abs(station.curvature + 0.1) < 0.005);
    CHECK(design_road(parsed("[[0,0], [44,0]]"), {}).line.size() == 9);
}

TEST_CASE("pixels are flipped, scaled, fitted to a length and centred") {
    const CourseInput input =
        parsed(R"({"image_size": [100, 80], "points": [[10, 20, 0], [40, 20, 30]], "widths": [3, 5]})");
    const Centerline scaled = design_road(input, {.route = {.scale = 2}}).line;
    CHECK(scaled.stations.front().position == Vec3{20, 120, 0});
    CHECK(scaled.stations.back().width() == 10);
    const Centerline fitted = design_road(input, {.route = {.center = true}, .length = 50}).line;
    CHECK(glm::distance(fitted.stations.back().position, Vec3{20, 0, 30}) < 1e-4);
    CHECK(error_of([&] { return design_road(input, {.length = 20}); }) == Contains("climbs too much"));
}

TEST_CASE("loops are told from open courses") {
    const auto arc = [](double share) { return loop_of(20, [&](double angle) { return polar(10, angle * share); }); };
    CHECK_FALSE(plan_route(parsed("[[0,0], [9,0], [0,0]]"), {}).closed);
    CHECK(looks_closed(arc(1)));
    CHECK(looks_closed<Vec2>({{0, 0}, {9, 0}, {9, 9}, {0, 9}}));
    CHECK(looks_closed<Vec2>({{0, 0}, {8, 0}, {4, 7}}));
    CHECK_FALSE(looks_closed(arc(0.8)));
    CHECK_FALSE(looks_closed<Vec2>({{0, 0}, {5, 0}, {10, 1}}));
    CHECK_FALSE(looks_closed<Vec2>({{0, 0}, {9, 0}, {9, 9}}));
    CHECK_FALSE(looks_closed<Vec2>({{0, 0}, {50, 0}, {53, 1}, {55, 4}, {55, 6}, {53, 9}, {50, 10}, {0, 10}}));
}

TEST_CASE("a lap that runs past its start is a loop, and a spiral that ends above its start is not") {
    CourseInput lap = input_of(loop_of(102, [](double angle) { return polar(100 + angle / 10, angle * 1.025); }), true);
    lap.course.closed.reset();
    const Route route = plan_route(lap, {});
    CHECK(route.closed);
    CHECK(route.points.size() == 100);
    CHECK_FALSE(plan_route(parsed("[[0,0,0], [30,0], [30,30], [0,30], [0,0,9]]"), {}).closed);
}

TEST_CASE("repeated points and a receiver's jitter change nothing") {
    const auto road = [](const std::string& rows) { return Road(parsed(rows)).mesh.positions; };
    const auto clean = road("[[0,0], [90,0,2], [90,90], [0,90]]");
    CHECK(road("[[0,0], [0,0], [90,0], [90,0,2], [90,90], [90,90.0001], [0,90], [0,0]]") == clean);
    CHECK(road("[[0,0], [90,0,2], [89.8,0.1,2], [90.1,0.2,2], [89.9,-0.1,2], [90,0,2], [90,90], [0,90]]") == clean);
}

TEST_CASE("tables are read by their headings and units") {
    const CourseInput input = parsed("Lap 1\nname;Y [cm];X [cm];z_m;width\na;150;50,5;2;300\nb;0;0;;100\n");
    CHECK(glm::distance(input.course.rows[0].position, Vec2{0.505, 1.5}) < 1e-12);
    CHECK(input.course.rows[0].height == 2);
    CHECK_FALSE(input.course.rows[1].height);
    CHECK(input.widths[0].left == Approx(1.5));
    CHECK(input.lines[1] == 4);
    CHECK(parsed("x_px,y_px\n1,2\n").course.units == CourseUnits::pixels);
    CHECK(parsed("1 2 3\n4 5 6\n").course.rows[1].height == 6);
}

TEST_CASE("a table may say that it is closed, and numbers that are left out of it are named") {
    CHECK(parsed("x,y,closed\n0,0,1\n9,0,1\n").course.closed == true);
    CHECK(parsed("x,y,elev\n0,0,4\n9,0,5\n").course.rows[1].height == 5);
    CHECK(parsed("id,x,y,speed,note\n1,0,0,4,a\n2,9,0,5,b\n").warnings.empty());
    CHECK(doctest::String(parsed("x,y,niveau\n0,0,4\n9,0,5\n").warnings.at(0).c_str()) == Contains("'niveau'"));
}

TEST_CASE("GeoJSON, GPX and latitudes in a table become metres east and north") {
    // At 60 degrees north, a degree is 55,800 m of longitude and 111,412 m of latitude.
    for (const std::string text :
         {R"({"type": "LineString", "coordinates": [[179.9995, 60], [-179.9995, 60.001, 12]]})",
          R"(<gpx><trk><trkseg><trkpt lat="60" lon="5"/></trkseg>
             <trkseg><trkpt lat="60.001" lon="5.001"><ele> 12 </ele></trkpt></trkseg></trk></gpx>)",
          R"(<gpx><rte><rtept lat="60" lon="5"/><rtept lat="60.001" lon="5.001"><ele>12</ele></rtept></rte></gpx>)",
          R"({"type": "Polygon", "coordinates": [[[5, 60], [5.001, 60.001, 12], [5, 60.001], [5, 60]]]})",
          R"({"type": "MultiPolygon", "coordinates": [[[[5, 60], [5.001, 60.001, 12], [5, 60.001], [5, 60]]]]})",
          "<kml><Placemark><LineString><coordinates>5,60,0 "
          "5.001,60.001,12</coordinates></LineString></Placemark></kml>",
          "time,lat,lon,ele\n2026-05-01T10:00:00Z,0,0,\n2026-05-01T10:00:01Z,,,\n2026-05-01T10:00:02Z,60,5,\n2026-05-"
          "01T10:00:09Z,60.001,5.001,"
          "12\n",
          "name,lat,lon,ele\nstart,60,5,\ntop,60.001,5.001,12\n", "lat,lon,ele\n60,5,\n60.001,5.001,12\n"}) {
        CAPTURE(text);
        const CourseRow row = parsed(text).course.rows.at(1);
        CHECK(glm::distance(row.position, Vec2{55.8, 111.412}) < 0.005);
        CHECK(row.height == 12);
    }
}

TEST_CASE("bad input names its row") {
    CHECK(refusal_of(R"({"points": [[1, 2], [1, 2]]})") == Contains("points[0]: the course has only this one point"));
    CHECK(refusal_of(R"({"points": [[1, 2], [3, "x"]]})") == Contains("points[1]"));
    CHECK(refusal_of(R"({"points": [[1, 2], [3, 1e300]]})") == Contains("points[1]"));
    CHECK(refusal_of(R"({"closed": true, "points": [[1, 2], [3, 4]]})") == Contains("three different points"));
    CHECK(refusal_of("x,y\n1,2\n3,four\n") == Contains("course:3:"));
    CHECK(refusal_of("x,y,width\n1,2,1\n3,4,0\n") == Contains("course:3: a width"));
    CHECK(refusal_of("1,2,3,4\n5,6,7,8\n") == Contains("need headings"));
    CHECK(refusal_of("x_px,y_m\n1,2\n") == Contains("'y_m'"));
    CHECK(refusal_of("<gpx>\n<wpt lat='1' lon='2'/>\n<wpt lat='95' lon='2'/></gpx>") == Contains("course:3:"));
    CHECK(refusal_of("<gpx>\n<trk>") == Contains("course:2: broken XML"));
    CHECK(refusal_of(R"({"type": "MultiLineString", "coordinates": [[[0,0],[0,1]], [[1,1],[1,2]]]})") ==
          Contains("several courses"));
    CHECK(error_of([] { return profile_from(parsed("[[0,0], [2,2], [2,0], [0,2]]")); }) == Contains("crosses itself"));
}

} // namespace
} // namespace diorama::road::testing
