#include "road/roads.hpp"

#include "geometry/box.hpp"
#include "road/scenery/delaunay.hpp"

namespace diorama::road::testing {
namespace {

using doctest::Approx;
using Kind = Meeting::Kind;

/// Two straight stretches that cross at the origin, at a right angle or, if `flatness` is below 1, a sharper one.
CourseInput crossing_course(double flatness = 1, double slope = 0) {
    std::vector<Vec2> plan{{-60, -60}, {-40, -40}, {-20, -20}, {20, 20},  {40, 40},  {60, 60}, {110, 0},
                           {60, -60},  {40, -40},  {20, -20},  {-20, 20}, {-40, 40}, {-60, 60}};
    for (Vec2& point : plan) point.y *= flatness;
    CourseInput input = input_of(plan, false);
    if (slope != 0)
        for (CourseRow& row : input.course.rows) row.height = slope * row.position.x;
    return input;
}

/// The heights of the triangles of `mesh` over `point` that face up, the highest first.
std::vector<double> surfaces_at(const Mesh& mesh, Vec2 point) {
    std::vector<double> heights;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3 weights{cross(Vec2(mesh.positions[b]) - point, Vec2(mesh.positions[c]) - point),
                           cross(Vec2(mesh.positions[c]) - point, Vec2(mesh.positions[a]) - point),
                           cross(Vec2(mesh.positions[a]) - point, Vec2(mesh.positions[b]) - point)};
        if (std::min({weights.x, weights.y, weights.z}) <= 0) continue;
        heights.push_back(glm::dot(weights, Vec3{mesh.positions[a].z, mesh.positions[b].z, mesh.positions[c].z}) /
                          (weights.x + weights.y + weights.z));
    }
    std::ranges::sort(heights, std::greater());
    return heights;
}

/// A random place on the road, between two distances along it, and at most `span` half-widths from its middle.
Vec3 spot_on(const Centerline& line, Random& random, Vec2 distances, double span) {
    const double distance = random.uniform(distances.x, distances.y);
    const Station station = line.at(distance);
    const Vec2 left = perpendicular(glm::normalize(Vec2(line.chord(line.segment_at(distance)))));
    return station.position + Vec3(left * (random.uniform(-span, span) * station.width() / 2), 0);
}

TEST_CASE("at a level crossing both roads are open and even, and only one surface shows") {
    const std::array<SectionOptions, 4> sections{{{},
                                                  {.thickness = 0.4, .rail_height = 1},
                                                  {.shape = Shape::channel},
                                                  {.shape = Shape::channel, .thickness = 0.3}}};
    for (const double flatness : {1.0, 0.3}) {
        for (const SectionOptions& section : sections) {
            CAPTURE(flatness);
            CAPTURE(&section - sections.data());
            const Road road(crossing_course(flatness), {.route = {.width = 6}, .section = section});
            REQUIRE(road.model.meetings().size() == 1);
            CHECK(road.model.meetings()[0].kind == Kind::level_crossing);
            CHECK((road.open_edges() == 0) == (section.thickness > 0));
            Random random(1);
            double worst_bump = 0;
            int doubled = 0;
            for (int plumb = 0; plumb < 300; ++plumb) {
                const double middle = road.model.meetings()[0].place[plumb % 2].distance;
                const std::vector<double> heights =
                    surfaces_at(road.mesh, spot_on(road.design.line, random, {middle - 15, middle + 15}, 0.99));
                worst_bump = std::max(worst_bump, std::abs(heights.at(0)));
                doubled += heights.size() > 1 && heights[0] - heights[1] < 0.002 ? 1 : 0;
            }
            CHECK(worst_bump < 0.002);
            CHECK(doubled <= 3); // on the very edge of the other road
            CHECK(bounds_of(road.mesh.positions).high.z == Approx(road.design.section.highest));
        }
    }
}

TEST_CASE("a level crossing on a hill has no step") {
    const Road road(crossing_course(1, 0.08), {.route = {.width = 6}});
    REQUIRE(road.model.meetings().at(0).kind == Kind::level_crossing);
    double before = surfaces_at(road.mesh, {-7.99, 10}).at(0);
    for (int step = 1; step < 200; ++step) {
        const double height = surfaces_at(road.mesh, {-7.99 + step / 10.0, 10 - step / 10.0}).at(0);
        CHECK(std::abs(height - before) < 0.02);
        before = height;
    }
}

TEST_CASE("stretches side by side are joined, or lifted under --overpass, and a clash is named") {
    // The neck of a dumbbell, 4 wide between the middles.
    const CourseInput dumbbell =
        input_of(loop_of(60,
                         [](double angle) {
                             const double x = maths::cos(angle);
                             return Vec2{200 * x, maths::sin(angle) * (2 + 120 * maths::square(x * x))};
                         }),
                 true);
    const Road joined(dumbbell, {.route = {.width = 6}, .section = {.rail_height = 1}});
    CHECK(joined.model.meetings().at(0).kind == Kind::side_by_side);
    for (int step = -48; step <= 48; ++step)
        CHECK(std::abs(surfaces_at(joined.mesh, {0.3, step / 10.0 + 0.01}).at(0)) < 0.002);
    CHECK(surfaces_at(joined.mesh, {0.3, 5.1}).at(0) == Approx(1));

    const Road lifted(dumbbell, {.route = {.width = 6}, .overpass = {4}});
    CHECK(lifted.model.meetings().empty());
    const std::vector<double> levels = surfaces_at(lifted.mesh, {0.3, 0.1});
    CHECK(levels.at(0) - levels.at(1) == Approx(4));

    CHECK(Road(dumbbell, {.section = {.shape = Shape::tube, .radius = 3}}).model.meetings().at(0).kind == Kind::clash);
    CHECK(Road(dumbbell, {.section = {.shape = Shape::tube, .radius = 1.5}}).model.meetings().empty());
    CourseInput low_bridge = crossing_course();
    for (std::size_t row = 0; row < 13; ++row) low_bridge.course.rows[row].height = row < 6 ? 0 : 1.2;
    CHECK(Road(low_bridge, {.route = {.width = 6}}).model.meetings().at(0).kind == Kind::clash);
}

TEST_CASE("no point lies in the circle of a Delaunay triangle, and the triangles fill the rectangle") {
    Delaunay delaunay({{0, 0}, {16, 8}}, 0.01);
    Random random(1);
    std::uint32_t count = 4;
    for (int i = 0; i < 300; ++i) {
        Vec2 point{random.uniform(-1, 17), 0};
        point.y = random.uniform(-1, 9);
        count += delaunay.add(i % 2 == 0 ? glm::round(point) : point) ? 1 : 0; // half are in line, or on the border
    }
    double area = 0;
    for (const auto& [a, b, c] : delaunay.triangles()) {
        const Vec2 second = delaunay.point(b) - delaunay.point(a);
        const Vec2 third = delaunay.point(c) - delaunay.point(a);
        const Vec2 centre =
            perpendicular(second * length_squared(third) - third * length_squared(second)) / (2 * cross(second, third));
        double nearest = 100;
        for (std::uint32_t i = 0; i < count; ++i)
            nearest = std::min(nearest, glm::distance(delaunay.point(i) - delaunay.point(a), centre));
        CHECK(nearest == Approx(glm::length(centre)));
        area += std::abs(cross(second, third)) / 2;
    }
    CHECK(count > 150);
    CHECK(area == Approx(128));
}

TEST_CASE("the ground never comes through the road, however that is drawn") {
    for (int seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        CourseInput input = input_of({}, seed % 2 == 0);
        for (int row = 0; row < 7; ++row) {
            CourseRow& added = input.course.rows.emplace_back();
            for (int axis = 0; axis < 2; ++axis) added.position[axis] = random.uniform(0, 100);
            added.height = random.uniform(0, seed % 3 * 6);
        }
        const Road road(input, {.route = {.width = 8}, .bank_deg = seed % 4 == 1 ? 15.0 : 0.0}, {.terrain_margin = 20});
        const Mesh ground = road.scenery("terrain");
        double most_above = -1;
        for (int plumb = 0; plumb < 60; ++plumb) {
            const Vec2 spot = spot_on(road.design.line, random, {0, road.design.line.length}, 1);
            const std::vector<double> under = surfaces_at(ground, spot);
            REQUIRE(under.size() == 1);
            const std::vector<double> over = surfaces_at(road.mesh, spot);
            if (!over.empty()) most_above = std::max(most_above, under[0] - over.front());
        }
        CHECK(most_above < 0);
    }
}

TEST_CASE("the ground meets both edges, reaches its margin, and passes under a bridge on piers") {
    const Road road(crossing_course(1, 0.03), {.route = {.width = 6}}, {.terrain_margin = 30});
    const Mesh ground = road.scenery("terrain");
    CHECK(bounds_of(ground.positions).high.x == Approx(143).epsilon(0.001));
    CHECK(road.scenery("support").triangles.empty());
    const Spine& spine = road.model.spine();
    for (std::size_t i = 1; i + 1 < spine.line().size(); i += 3) {
        for (const double side : {-1, 1}) {
            const Vec3 beside = spine.section_frame(i).place({side, side / 10});
            if (glm::length(beside) > 8)
                CHECK(std::abs(surfaces_at(ground, Vec2(beside) + 1e-3).at(0) - beside.z) < 0.05);
        }
    }

    const Road bridge(crossing_course(), {.route = {.width = 6}, .overpass = {5}}, {.terrain_margin = 30});
    const Mesh under = bridge.scenery("terrain");
    const Mesh piers = bridge.scenery("support");
    for (const double side : {-1, 1}) CHECK(std::abs(surfaces_at(under, side * Vec2{2.3, -2.31}).at(0)) < 0.05);
    CHECK(piers.triangles.size() >= 24);
    CHECK(bounds_of(piers.positions).high.z == Approx(5).epsilon(0.01));
    for (const Vec3& corner : piers.positions) CHECK(std::abs(corner.x - corner.y) > 3 * std::sqrt(2));
}

TEST_CASE("the upper turns of a spiral ramp stand on posts beside the lower ones") {
    CourseInput ramp = input_of({}, false);
    for (int step = 0; step <= 48; ++step) ramp.course.rows.push_back({polar(25, step * maths::pi / 8), step * 0.3});
    const Mesh posts = Road(ramp, {.route = {.width = 6}}, {.terrain_margin = 20}).scenery("support");
    CHECK(std::ranges::count_if(posts.positions, [](const Vec3& corner) { return corner.z > 10 && corner.x < 0; }) >
          50);
}

TEST_CASE("a left bend has a kerb on its inside, and one on the outside of its exit") {
    std::vector<Vec2> plan{{-200, 0}, {-100, 0}, {-10, 0}};
    for (int step = 0; step <= 9; ++step) plan.push_back(Vec2{0, 30} + polar(30, maths::radians(10 * step - 90)));
    plan.insert(plan.end(), {{30, 40}, {30, 130}, {30, 230}});
    const Mesh kerbs =
        Road(input_of(plan, false), {.route = {.width = 8}, .section = {.kerb_width = 1}}).scenery("kerb");
    CHECK(surfaces_at(kerbs, Vec2{0, 30} + polar(25.5, -0.8)).at(0) == Approx(1.0 / 16));
    CHECK(surfaces_at(kerbs, {34.5, 38}).size() == 1);
    for (const Vec2 bare : {Vec2{-8, -4.5}, {-60, 4.5}, {34.5, 100}, Vec2{0, 30} + polar(26.5, -0.8)})
        CHECK(surfaces_at(kerbs, bare).empty());
}

TEST_CASE("checkpoints are evenly spaced from the start line, and look along the road") {
    const Road road(input_of(loop_of(36, [](double angle) { return polar(50, angle); }), true), {}, {.checkpoints = 4});
    const Scene scene = road.model.scene(Detail::materials);
    REQUIRE(scene.nodes.size() == 5);
    for (std::size_t i = 0; i < 4; ++i) {
        const Node& node = scene.nodes[i + 1];
        const Vec2 outward = polar(1, static_cast<double>(i) * maths::pi / 2);
        CHECK(node.name == "checkpoint_" + std::to_string(i));
        CHECK(glm::distance(transformed(node.transform, {0, 1, 2}), Vec3(50.0 * outward + perpendicular(outward), 2)) <
              0.01);
    }
}

} // namespace
} // namespace diorama::road::testing
