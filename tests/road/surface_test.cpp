#include "road/roads.hpp"

#include "geometry/box.hpp"

namespace diorama::road::testing {
namespace {

using doctest::Approx;

constexpr int seeds = 150;

/// Points anywhere in a square: sharp corners, crossings and legs that lie on each other.
std::vector<Vec2> scribble(Random& random) {
    std::vector<Vec2> plan(4 + random.below(5));
    for (Vec2& point : plan) {
        point.x = random.uniform(0, 60);
        point.y = random.uniform(0, 60);
    }
    return plan;
}

/// Steps of very uneven length, in any direction.
std::vector<Vec2> wander(Random& random) {
    std::vector<Vec2> plan{{1000, -3000}};
    for (int step = 0; step < 12; ++step) {
        const double heading = random.uniform(-maths::pi, maths::pi);
        plan.push_back(plan.back() + polar(maths::exp(random.uniform(-3, 3)), heading));
    }
    return plan;
}

/// Whole-number steps along the axes, for exact right angles, reversals and ties.
std::vector<Vec2> grid_walk(Random& random) {
    std::vector<Vec2> plan{{0, 0}, {4, 0}, {4, 4}};
    for (int step = 0; step < 10; ++step) {
        const maths::SinCos heading = maths::sin_cos_deg(90.0 * random.below(4));
        plan.push_back(plan.back() + (1.0 + random.below(6)) * Vec2{heading.cos, heading.sin});
    }
    return plan;
}

/// A circuit as a cheap receiver records it.
std::vector<Vec2> noisy_lap(Random& random) {
    const double noise = random.uniform(0, 1.5);
    return loop_of(30, [&](double angle) {
        const double error = noise * random.normal();
        return polar(8 + 3 * maths::sin(3 * angle), angle) + polar(error, random.uniform(0, 7));
    });
}

constexpr std::array families{scribble, wander, grid_walk, noisy_lap};

CourseInput hostile_course(Random& random, std::size_t family) {
    const std::vector<Vec2> plan = families[family](random);
    CourseInput input = input_of(plan, random.chance(0.5));
    const bool is_hilly = random.chance(0.3);
    const bool is_uneven = random.chance(0.3);
    const double half_width = std::ldexp(1, static_cast<int>(random.below(7)) - 2);
    for (CourseRow& row : input.course.rows) {
        if (is_hilly) row.height = random.uniform(0, 2);
        input.widths.push_back({half_width, half_width});
        if (is_uneven) input.widths.back() = {half_width * random.uniform(0.5, 2), half_width * random.uniform(0.5, 2)};
    }
    return input;
}

DesignOptions random_options(Random& random) {
    DesignOptions options;
    options.sampling.spline =
        std::array{SplineKind::centripetal, SplineKind::uniform, SplineKind::linear}[random.below(3)];
    if (random.chance(0.5)) options.sampling.samples = 1 + random.below(12);
    if (random.chance(0.25)) options.bank_deg = 30;
    return options;
}

double distance_to_centerline(const Centerline& line, Vec2 point) {
    double nearest = line.length;
    for (std::size_t i = 0; i < line.segments(); ++i)
        nearest = std::min(
            nearest, distance_to_segment<Vec2>(point, line.stations[i].position, line.stations[line.next(i)].position));
    return nearest;
}

const CourseInput straight = input_of({{0, 0}, {4, 0}, {10, 0}}, false);
const CourseInput circle = input_of(loop_of(24, [](double angle) { return polar(20, angle); }), true);

TEST_CASE("a straight ribbon covers length times width, and its right is the driver's") {
    const Road road(parsed("x,y,w_tr_right,w_tr_left\n0,0,1,2\n10,0,1,2\n"));
    CHECK(road.plan_area() == Approx(30));
    CHECK(bounds_of(road.mesh.positions).low.y == Approx(-1));
    CHECK(road.repairs.empty());
}

TEST_CASE("no course folds the road, at any width") {
    std::size_t repairs = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        for (std::size_t family = 0; family < families.size(); ++family) {
            CAPTURE(seed);
            CAPTURE(family);
            Random random = Random(seed).stream(family);
            const CourseInput input = hostile_course(random, family);
            const Road road(input, random_options(random));
            CHECK(road.folded_triangles() == 0);
            repairs += road.repairs.size();
        }
    }
    CHECK(repairs > families.size() * seeds);
}

TEST_CASE("a repaired corner keeps the road's whole width") {
    for (const SplineKind spline : {SplineKind::centripetal, SplineKind::linear}) {
        for (const double turn_deg : {45, 90, 110, 135, 150}) {
            CAPTURE(turn_deg);
            std::vector<Vec2> plan;
            for (const double leg : {-50, -30, -20, -10, -5, -2, -1, 0, 1, 2, 5, 10, 20, 30, 50})
                plan.push_back(polar(leg, leg > 0 ? maths::radians(turn_deg) : 0));
            const Road road(input_of(plan, false), {.route = {.width = 10}, .sampling = {spline}});
            CHECK(road.folded_triangles() == 0);
            const auto inner = std::ranges::find(road.repairs, Side::left, &PlacedRepair::side);
            REQUIRE(inner != road.repairs.end());
            CHECK(road.model.spine().line().stations[inner->station].row == 7);
            double nearest = 5;
            for (std::size_t i = 0; i < road.mesh.positions.size(); ++i)
                if (i % 3 != 1)
                    nearest = std::min(nearest, distance_to_centerline(road.design.line, road.mesh.positions[i]));
            CHECK(nearest > 4.85);
        }
    }
}

TEST_CASE("the ground inside a loop stays open when the loop's corners are repaired") {
    const std::vector<Vec2> plan{{-30, 0}, {20, 0}, {20, 20}, {0, 20}, {0, -30}};
    const Road road(input_of(plan, false), {.route = {.width = 12}, .sampling = {SplineKind::linear, 20}});
    CHECK_FALSE(road.repairs.empty());
    CHECK(road.plan_area() == Approx(140 * 12));
}

TEST_CASE("solids are watertight and face outward") {
    const Profile arch = profile_from(parsed("[[-2,0],[-2,2],[2,2],[2,0],[1,0],[1,1],[-1,1],[-1,0],[-2,0]]"));
    const std::array<SectionOptions, 4> sections{{{.thickness = 0.3, .rail_height = 1},
                                                  {.shape = Shape::channel, .thickness = 0.2},
                                                  {.shape = Shape::tube, .radius = 1, .sides = 5},
                                                  {.profile = arch}}};
    const std::array areas{0.9 + 2 * 0.25 * 1.15, 3.4 * 0.7 - 1.5, 2.5 * maths::sin(maths::radians(72)), 6.0};
    for (std::size_t i = 0; i < sections.size(); ++i) {
        CAPTURE(i);
        CHECK(Road(straight, {.section = sections[i]}).volume() == Approx(10 * areas[i]).epsilon(1e-3));
        CHECK(Road(circle, {.section = sections[i]}).open_edges() == 0);
        Random random(i);
        const Road road(input_of(scribble(random), false), {.sampling = {.samples = 4}, .section = sections[i]});
        CHECK(road.open_edges() == 0);
        CHECK(road.volume() > 0);
    }
}

TEST_CASE("each part has its name") {
    using Names = std::vector<std::string>;
    CHECK(Road(straight, {.section = {.thickness = 1, .rail_height = 1}}).parts ==
          Names{"road", "base", "rail", "cap"});
    CHECK(Road(circle, {.section = {.shape = Shape::channel}}).parts == Names{"wall", "road"});
}

TEST_CASE("a tube goes straight up and round a vertical loop without pinching") {
    const std::string shaft = R"({"units": "m", "closed": false, "points": [[0,0,0],[20,0,0],[20,0,30],[20,20,30]]})";
    const std::string wheel =
        R"({"units": "m", "closed": true, "points": [[0,0,0],[30,0,0],[30,0,30],[9,9,40],[0,0,30]]})";
    for (const std::string& text : {shaft, wheel}) {
        for (const SplineKind spline : {SplineKind::centripetal, SplineKind::linear}) {
            const Road road(parsed(text),
                            {.sampling = {spline}, .section = {.shape = Shape::tube, .radius = 1, .sides = 8}});
            CHECK(road.open_edges() == 0);
            CHECK(road.volume() == Approx(2 * std::sqrt(2) * road.design.line.length).epsilon(0.02));
        }
    }
}

TEST_CASE("a road keeps its width through a vertical loop and faces its middle, however few the points") {
    for (const int points : {4, 7, 24}) {
        CAPTURE(points);
        CourseInput input = input_of({{-40, 0}, {-15, 0}}, false);
        for (int i = 0; i <= points; ++i) {
            const auto [sin, cos] = maths::sin_cos_deg(360.0 * i / points);
            input.course.rows.push_back({{10 * sin, 8.0 * i / points}, 10 - 10 * cos});
        }
        input.course.rows.insert(input.course.rows.end(), {{{15, 8}}, {{40, 8}}});
        const Road road(input, {.route = {.width = 4}, .bank_deg = 10});
        double area = 0;
        double least_facing = 1;
        for (const Triangle& triangle : road.mesh.triangles) {
            const Vec3 at = road.mesh.positions[triangle[0]];
            const Vec3 inward = at.z > 2 ? glm::normalize(Vec3{-at.x, 0, 10 - at.z}) : Vec3{0, 0, 1};
            area += glm::length(road.area_of(triangle));
            least_facing = std::min(least_facing, glm::dot(glm::normalize(road.area_of(triangle)), inward));
        }
        CHECK(area == Approx(4 * road.design.line.length).epsilon(0.02));
        CHECK(least_facing > 0.65);
        CHECK(road.model.meetings().empty());
    }
}

TEST_CASE("after half a loop the road rolls upright, and a steep hairpin is no loop") {
    const Road half(
        parsed("x,y,z\n-30,0,0\n0,0,0\n7,0,3\n10,0,10\n7,0,17\n0,0,20\n-20,0,20\n-40,0,20\n-60,0,20\n-80,0,20\n"));
    CHECK(half.model.spine().up(half.design.line.segment_at(62)).z < -0.8);
    CHECK(half.area_of(half.mesh.triangles.back()).z > 0);
    CHECK(Road(parsed("x,y,z\n-30,0,0\n0,0,0\n7,3,6\n10,10,12\n7,17,18\n0,20,24\n-30,20,24\n")).folded_triangles() ==
          0);
}

TEST_CASE("a tube does not crease in a tight bend, whichever way that goes") {
    const auto inward_faces = [](const Road& road) {
        const std::size_t sides = road.design.section.points.size();
        const Centerline& line = road.model.spine().line();
        return std::count_if(road.mesh.triangles.begin(), road.mesh.triangles.begin() + 2 * sides * line.segments(),
                             [&](const Triangle& triangle) {
                                 Vec3 outward{0};
                                 for (const auto corner : triangle)
                                     outward += road.mesh.positions[corner] - line.stations[corner / sides].position;
                                 return glm::dot(road.area_of(triangle), outward) <= 0;
                             });
    };
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        CourseInput input = input_of({{0, 0}}, false);
        input.course.rows[0].height = 0;
        Vec3 at{0};
        Vec3 ahead{1, 0, 0};
        for (int leg = 0; leg < 4; ++leg) {
            const double length = seed % 2 == 0 ? 20 : random.uniform(3, 12);
            for (const double share : {0.05, 0.5, 0.95, 1.0})
                input.course.rows.push_back({at + share * length * ahead, at.z + share * length * ahead.z});
            at += length * ahead;
            Vec3 aside;
            for (int axis = 0; axis < 3; ++axis) aside[axis] = random.normal();
            const auto [sin, cos] = maths::sin_cos_deg(random.uniform(30, 120));
            ahead = cos * ahead + sin * glm::normalize(glm::cross(ahead, aside));
        }
        const SplineKind spline = seed % 3 == 0 ? SplineKind::linear : SplineKind::centripetal;
        const Road road(input, {.sampling = {spline}, .section = {.shape = Shape::tube}});
        CHECK(inward_faces(road) == 0);
        for (const PlacedRepair& repair : road.repairs)
            if (seed % 2 == 0) CHECK(repair.kept > 0.95); // long legs leave room to open every bend
    }
}

TEST_CASE("a road too long to be repaired at one time does not fold where the parts meet") {
    for (const double pitch : {20, 4}) {
        Random random(1);
        std::vector<Vec2> zigzag;
        zigzag.reserve(700);
        for (int i = 0; i < 700; ++i) zigzag.emplace_back(pitch * i, 40 * (i % 2) + random.uniform(-4, 4));
        const Road road(input_of(zigzag, false), {.route = {.width = 10}, .sampling = {.samples = 30}});
        CHECK(road.repairs.size() > 600);
        CHECK(road.folded_triangles() == 0);
    }
}

TEST_CASE("normals agree with the faces, and the texture tiles across the seam") {
    for (const Shape shape : {Shape::ribbon, Shape::channel, Shape::tube}) {
        const Road road(circle, {.section = {.shape = shape}});
        const Mesh& mesh = road.mesh;
        double least_agreement = 1;
        double longest_v_step = 0;
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
            const Vec3 face = glm::normalize(road.area_of(mesh.triangles[i]));
            for (const auto normal : mesh.normal_triangles[i])
                least_agreement = std::min(least_agreement, glm::dot(face, mesh.normals.at(normal)));
            const Triangle& uvs = mesh.uv_triangles[i];
            longest_v_step = std::max(longest_v_step, std::abs(mesh.uvs.at(uvs[2]).y - mesh.uvs.at(uvs[0]).y));
        }
        CHECK(least_agreement > 0.97);
        CHECK(longest_v_step < 1);
        // 126 long, and 12.5 round or 3 wide. The last UV of a channel is on its outer wall, which is 135 long.
        CHECK(mesh.uvs.back().y == Approx(shape == Shape::tube ? 10 : (shape == Shape::ribbon ? 42 : 45)));
        CHECK(bounds_of(mesh.uvs).high.x == Approx(1));
    }
}

TEST_CASE("a bank lowers the inside of a bend by the angle given, and leaves straights level") {
    const Road ring(circle, {.bank_deg = 30});
    for (const Vec3& position : ring.mesh.positions)
        CHECK(std::abs(position.z - (glm::length(Vec2(position)) - 20) / std::sqrt(3)) < 0.03);
    CHECK(bounds_of(ring.mesh.positions).high.z == Approx(0.75).epsilon(0.01));
    CHECK(bounds_of(Road(straight, {.bank_deg = 30}).mesh.positions).size().z == 0);
}

} // namespace
} // namespace diorama::road::testing
