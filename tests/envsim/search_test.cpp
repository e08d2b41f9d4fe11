#include "envsim/fixtures.hpp"
#include "envsim/models/gps.hpp"
#include "envsim/models/radio.hpp"

using namespace diorama;
using namespace diorama::envsim;
using namespace diorama::envsim::testing;

namespace {

Vec3 random_vector(Random& random, double low, double high) {
    Vec3 vector;
    for (int axis = 0; axis < 3; ++axis) vector[axis] = random.uniform(low, high);
    return vector;
}

Site random_scene(Random& random) {
    Site site;
    for (int i = 0; i < 150; ++i) {
        const Vec3 low = random_vector(random, 0, 100);
        site.areas.boxes.push_back({low, low + random_vector(random, 5, 40)});
        const Vec3 centre = random_vector(random, 0, 100);
        const Vec2 size(random_vector(random, 2, 30));
        site.boundaries.shapes.push_back(Rectangle::turned(centre, size, random_vector(random, -180, 180)));
    }
    site.areas.ids.resize(site.areas.boxes.size());
    site.areas.property_sets.resize(site.areas.boxes.size(), none);
    for (int i = 0; i < 3; ++i) {
        site.radio.transmitters.push_back({.position = random_vector(random, 0, 100), .frequency_hz = 1e9});
        site.radio.satellites.push_back({.direction = glm::normalize(random_vector(random, -1, 1))});
    }
    return site;
}

/// Small steps, so that runs are long, then leaps, so that they are declined.
Poses random_flight(Random& random) {
    Poses poses;
    Vec3 position(50);
    for (int i = 0; i < 500; ++i) {
        poses.motion.push_back({.from = position});
        position = i < 350 ? position + random_vector(random, -0.6, 0.7) : random_vector(random, -20, 120);
        poses.list.push_back({.position = position});
    }
    return poses;
}

struct Scan {
    std::uint32_t area = none;
    std::uint32_t boundary = 0;
    double dbm = -1000;
    double satellites = 0;
    double crossed = 0;
};

Scan scan_everything(const Site& site, const Vec3& from, const Vec3& point) {
    const std::vector<Rectangle>& shapes = site.boundaries.shapes;
    const auto walls_to = [&](const Vec3& target) {
        return static_cast<double>(
            std::ranges::count_if(shapes, [&](const Rectangle& shape) { return shape.separates(point, target); }));
    };
    Scan scan{.crossed = walls_to(from)};
    for (std::uint32_t i = 0; i < shapes.size(); ++i) {
        if (scan.area == none && site.areas.boxes[i].contains(point)) scan.area = i;
        if (shapes[i].distance_squared(point) < shapes[scan.boundary].distance_squared(point)) scan.boundary = i;
    }
    for (const Transmitter& mast : site.radio.transmitters) // 32.4478 dB is the loss over one metre at 1 GHz
        scan.dbm = std::max(scan.dbm, -32.4478 - 20 * std::log10(glm::distance(point, mast.position)) -
                                          10 * walls_to(mast.position));
    for (const Satellite& satellite : site.radio.satellites)
        scan.satellites += walls_to(point + 1000.0 * satellite.direction) == 0 ? 1 : 0;
    return scan;
}

Site one_wall() {
    return {.boundaries = {{"wall"}, {Rectangle::turned({0, 0, 0}, {2, 2}, {0, 90, 0})}}};
}

} // namespace

TEST_CASE("every search agrees with a scan of the whole scene") {
    Random random(11);
    const Environment environment(random_scene(random));
    const Site& site = environment.site();
    const Poses poses = random_flight(random);
    Table table;
    environment.look_up_areas(Columns(site, {}), poses.list, table);
    environment.boundaries().find_nearest(poses.list, table);
    add_received_power(site.radio, environment.boundaries(), poses.list, table);
    add_sky_view(site.radio, environment.boundaries(), poses.list, table);
    std::vector<Contact> contacts = find_contacts(environment.boundaries(), poses);
    CrossingCounter().count(contacts, table);
    REQUIRE(contacts.size() > 20);

    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Scan scan = scan_everything(site, poses.motion[row].from, poses.list[row].position);
        REQUIRE(index_in(table[slot::area][row]) == scan.area);
        REQUIRE(index_in(table[slot::boundary][row]) == scan.boundary);
        REQUIRE(table[slot::dbm_value][row] == doctest::Approx(scan.dbm));
        REQUIRE(table[slot::satellites][row] == scan.satellites);
        REQUIRE(table[slot::crossed][row] == scan.crossed);
    }
}

TEST_CASE("touching a boundary is no crossing, but a sample on it does not hide one") {
    const auto crossed = [](const char* trace) { return answer(one_wall(), trace, {.columns = {"crossed"}}).rows(); };
    CHECK(crossed("-1,0,0\n1,0,0\n-1,0,0\n") == "0 1 1");
    CHECK(crossed("-1,0,0\n0,0,0\n0,0.5,0\n1,0,0\n") == "0 0 0 1");
    CHECK(crossed("-1,0,0\n0,0,0\n-1,0,0\n") == "0 0 0");
    CHECK(crossed("1,0,0\n0,0,0\n1,0,0\n") == "0 0 0");
    CHECK(crossed("-1,1.1,0\n1,1.1,0\n") == "0 0");
}

TEST_CASE("each comparison fails the poses that it should") {
    const auto failed = [](const char* condition) {
        const QueryOptions options{.conditions = {parse_condition(condition)}};
        return answer(one_wall(), "0.1,0,0\n0.1,0,0\n0.3,0,0\n1,0,0\n1,0,0\n1,0,0\n1,0,0\n", options)
            .findings.gates[0]
            .failed();
    };
    CHECK(failed("boundary_distance<0.3") == 2);
    CHECK(failed("boundary_distance <= 0.3") == 3);
    CHECK(failed("boundary_distance>0.3") == 4);
    CHECK(failed("boundary_distance>=0.3") == 5);
    CHECK(failed("boundary_distance==0.3") == 1);
    CHECK(failed("boundary_distance!=0.3") == 6);
    CHECK(failed("boundary==wall") == 7);
    CHECK(failed("boundary!=wall") == 0);
    CHECK(failed("airspeed>99") == 6); // without times its cells are empty, and the first is not tested
}

TEST_CASE("the summary has the time in each area, the extremes and the crossings") {
    Site site = one_wall();
    site.areas = {{"near"}, {Box3{Vec3(-2), Vec3(2)}}, {none}};
    const Findings findings =
        answer(site, "0,-9,0,0\n1,-1,0,0\n3,0.5,0,0\n7,5,0,0\n15,6,0,0\n", {.summary = true}).findings;
    const Summary summary = findings.summary.value_or(Summary(site, {}));
    REQUIRE(summary.stays.size() == 2);
    CHECK(summary.stays[0].seconds == 9);
    CHECK(summary.stays[1].seconds == 6);
    CHECK(summary.length_m == 15);
    CHECK(summary.ranges.at(slot::x).highest.t == 15);
    CHECK(summary.closest.value_or(Summary::Encounter{}).distance_m == 0.5);
    REQUIRE(summary.crossings.size() == 1);
    CHECK(summary.crossings[0].t == 3);
}

TEST_CASE("a thinned track keeps its ends and its peaks") {
    std::string trace;
    for (int row = 0; row < 40'000; ++row) trace += std::to_string(row) + (row == 12'345 ? ",0,7\n" : ",0,0\n");
    const Track track = answer({}, trace, {.columns = {"t"}, .track = true}).findings.track.value_or(Track({}));
    CHECK(track.times().size() == 10'000);
    CHECK(track.path().back().x == 39'999);
    CHECK(track.series().at(0).spans.at(12'345 / 4).high == 7);
}
