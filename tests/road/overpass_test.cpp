#include "road/roads.hpp"

#include "road/overlaps/lifts.hpp"

namespace diorama::road::testing {
namespace {

using doctest::Approx;

constexpr int knot_seeds = 12;

std::vector<Vec2> figure_of_eight() {
    return loop_of(24, [](double angle) { return Vec2{60 * maths::cos(angle), 30 * maths::sin(2 * angle)}; });
}

/// A sum of two circular motions: a handful of crossings, at all angles.
std::vector<Vec2> knot(Random& random) {
    const double turns = std::array{-4, -3, -2, 3, 4}[random.below(5)];
    const double radius = random.uniform(70, 140);
    const double start = random.uniform(0, 7);
    const double stretch = random.uniform(0.6, 1);
    return loop_of(40, [&](double angle) {
        return (polar(100, angle + start) + polar(radius, turns * (angle + start))) * Vec2{1, stretch};
    });
}

/// The least height between the two road surfaces near a crossing, found by dropping plumb lines through the mesh.
double least_gap(const Road& road, const RoadCrossing& crossing, double width) {
    const Centerline& line = road.design.line;
    std::array<std::vector<Triangle>, 2> passes;
    for (const std::size_t pass : {0U, 1U}) {
        for (std::size_t i = 0; i < line.segments(); ++i) {
            const double apart = std::abs(line.stations[i].distance - crossing[pass].distance);
            if (std::min(apart, line.length - apart) > 2 * width + glm::length(line.chord(i))) continue;
            for (std::size_t k = 0; k < 4; ++k) passes[pass].push_back(road.mesh.triangles[4 * i + k]);
        }
    }
    const auto height = [&](std::size_t pass, Vec2 point) -> std::optional<double> {
        for (const Triangle& triangle : passes[pass])
            if (const auto found = road.height_over(triangle, point)) return found;
        return std::nullopt;
    };
    double gap = std::abs(crossing[0].position.z - crossing[1].position.z);
    Random random(1);
    for (int plumb = 0; plumb < 60; ++plumb) {
        const double away = random.uniform(0, 1.5 * width);
        const Vec2 point = Vec2(crossing[0].position) + polar(away, random.uniform(0, 7));
        const auto first = height(0, point);
        const auto second = first ? height(1, point) : std::nullopt;
        if (first && second) gap = std::min(gap, std::abs(*first - *second));
    }
    return gap;
}

TEST_CASE("every crossing is cleared across the road's width, within the grade, and given heights stay") {
    int built = 0;
    for (int seed = 0; seed < knot_seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const std::vector<Vec2> plan = knot(random);
        CourseInput input = input_of(plan, random.chance(0.7));
        for (int given = 0; given < seed % 4; ++given) {
            const double height = random.uniform(0, 3);
            input.course.rows[random.below(40)].height = height;
        }
        const double width = random.uniform(2, 6);
        const Road road(input,
                        {.route = {.width = width}, .bank_deg = seed % 3 == 0 ? 10.0 : 0.0, .overpass = {4, 0.2}});
        if (road.design.blocked) continue;
        ++built;
        const Centerline& line = road.design.line;
        const double own_grade = steepest_place(design_road(input, {.route = {.width = width}}).line).grade;
        CHECK(steepest_place(line).grade <= std::max(0.2, own_grade) + 1e-9);
        CHECK(road.folded_triangles() == 0);
        for (const RoadCrossing& crossing : find_crossings(line, most_listed))
            CHECK(least_gap(road, crossing, width) > 3.99);
        for (const Station& station : line.stations)
            if (station.height_given) CHECK(station.position.z == input.course.rows[station.row].height);
    }
    CHECK(built >= knot_seeds * 3 / 4);
}

TEST_CASE("a figure of eight gets one bridge with rounded ramps, and is otherwise left on the ground") {
    const Centerline line = design_road(input_of(figure_of_eight(), true), {.overpass = {4, 0.15}}).line;
    const RoadCrossing crossing = find_crossings(line, most_listed).at(0);
    CHECK(crossing[0].position.z == 0);
    CHECK(crossing[1].position.z == Approx(4));
    CHECK(line.stations.front().position.z == 0);
    const auto grade = [&](std::size_t i) { return line.chord(i).z / glm::length(Vec2(line.chord(i))); };
    double sharpest_crease = 0;
    for (std::size_t i = 0; i < line.size(); ++i)
        sharpest_crease = std::max(sharpest_crease, std::abs(grade(i) - grade(line.previous(i))));
    CHECK(sharpest_crease < 0.02);
}

TEST_CASE("a bridge may lie on the seam of a loop") {
    std::vector<Vec2> plan = figure_of_eight();
    std::ranges::rotate(plan, plan.begin() + 6);
    CourseInput input = input_of(plan, true);
    input.course.rows[12].height = 0;
    const Road road(input, {.overpass = {4, 0.15}});
    CHECK(road.design.line.stations.front().position.z == Approx(4));
    CHECK(least_gap(road, find_crossings(road.design.line, 1).at(0), 3) == Approx(4));
}

TEST_CASE("given heights that leave no room are pointed out, and those that clear already are left alone") {
    CourseInput input = input_of(figure_of_eight(), true);
    input.course.rows[6].height = 0;
    input.course.rows[18].height = 1;
    const auto blocked = design_road(input, {.overpass = {4}}).blocked;
    CHECK(blocked.value_or(RoadCrossing{})[1].row == 18);

    input.course.rows[18].height = 5;
    const Design design = design_road(input, {.overpass = {4}});
    CHECK_FALSE(design.blocked);
    CHECK(design.line.length == Approx(design_road(input, {}).line.length));
}

double sum_of_squares(const std::vector<double>& lifts) {
    double sum = 0;
    for (const double lift : lifts) sum += lift * lift;
    return sum;
}

/// The cost of putting those decks on top that the bits of `choice` name, by pushing lifts up until nothing moves.
std::optional<double> cost_of(unsigned choice, const std::vector<Deck>& decks, const std::vector<Passing>& passings) {
    std::vector<double> lifts(decks.size());
    std::vector<double> before;
    for (int round = 0; lifts != before; ++round) {
        if (round == 20) return std::nullopt;
        before = lifts;
        for (std::size_t i = 0; i < decks.size(); ++i) {
            double& next = lifts[(i + 1) % decks.size()];
            next = std::max(next, lifts[i] - decks[i].most_fall);
            lifts[i] = std::max(lifts[i], next - decks[i].most_rise);
            if (decks[i].pinned && lifts[i] > 0) return std::nullopt;
        }
        for (std::size_t i = 0; i < passings.size(); ++i) {
            const unsigned upper = choice >> i & 1U;
            const auto& pair = passings[i].decks;
            lifts[pair[upper]] = std::max(lifts[pair[upper]], lifts[pair[1 - upper]] + 1);
        }
    }
    return sum_of_squares(lifts);
}

TEST_CASE("the choice of upper roads is as good as the best of all choices") {
    for (int seed = 0; seed < 5 * knot_seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        std::vector<Deck> decks(8);
        for (Deck& deck : decks) deck = {random.chance(0.2), random.uniform(0, 2), random.uniform(0, 2)};
        std::vector<Passing> passings(4);
        for (std::size_t i = 0; i < passings.size(); ++i)
            passings[i] = {{i, 4 + (3 * i + random.below(2)) % 4}, {1, 1}};
        std::optional<double> least;
        for (unsigned choice = 0; choice < 16; ++choice)
            if (const auto cost = cost_of(choice, decks, passings)) least = std::min(least.value_or(*cost), *cost);

        const Lifts found = choose_lifts(decks, passings);
        CHECK(found.stuck.has_value() == !least);
        CHECK(sum_of_squares(found.heights) == Approx(least.value_or(0)));
    }
}

} // namespace
} // namespace diorama::road::testing
