#include "maze/solve.hpp"

#include "geometry/polyline.hpp"
#include "maze/output/picture.hpp"
#include "vision/matrix.hpp"
#include "vision/opencv.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace diorama;
using namespace diorama::maze;
using doctest::Contains;

namespace {

constexpr int cells = 10;
constexpr int pitch = 20;
constexpr int margin = 70;
constexpr int side = cells * pitch + 2 * margin;
const cv::Scalar black(0, 0, 0);
const cv::Scalar white(255, 255, 255);

/// A random perfect maze on paper, whose way from the top left cell to the bottom right one is known.
struct Sheet {
    Image image = Image::filled(side, side, Layout::rgb, 255);
    std::vector<Vec2> way;

    explicit Sheet(int seed, bool with_openings = true) {
        for (int line = 0; line <= cells; ++line) {
            fill(Pixel(line * pitch - 2, -2) + margin, {4, cells * pitch + 4}, black);
            fill(Pixel(-2, line * pitch - 2) + margin, {cells * pitch + 4, 4}, black);
        }
        carve(seed);
        if (!with_openings) return;
        paint_between({0, 0}, {0, -1}, white);
        paint_between({cells - 1, cells - 1}, {cells - 1, cells}, white);
    }

    static Vec2 centre(Pixel cell) { return Vec2(cell * pitch + margin + pitch / 2) - 0.5; }
    static Pixel cell_at(Vec2 point) { return (Pixel(point) - margin) / pitch; }

    void fill(Pixel corner, Pixel size, const cv::Scalar& color) const {
        as_matrix(image)(cv::Rect(corner.x, corner.y, size.x, size.y)).setTo(color);
    }
    void paint_between(Pixel a, Pixel b, const cv::Scalar& color, int length = pitch - 4) const {
        const Pixel size = a.x == b.x ? Pixel(length, 4) : Pixel(4, length);
        fill((a + b) * pitch / 2 + margin + pitch / 2 - size / 2, size, color);
    }
    void disc(Vec2 at, int radius, const cv::Scalar& color, int thickness = cv::FILLED) const {
        cv::circle(as_matrix(image), cv::Point(int(at.x), int(at.y)), radius, color, thickness);
    }
    void block() const { paint_between(cell_at(way[way.size() / 2]), cell_at(way[way.size() / 2 + 1]), black); }

    /// Two neighbouring cells of the way with a wall between them, one in either half of it or as near to that as can
    /// be.
    [[nodiscard]] std::pair<Pixel, Pixel> short_cut() const {
        for (std::size_t saved = way.size() - 1; saved > 1; --saved)
            for (std::size_t from = 1; from + saved + 1 < way.size(); ++from)
                if (glm::distance(way[from], way[from + saved]) == pitch)
                    return {cell_at(way[from]), cell_at(way[from + saved])};
        FAIL("the way never comes back on itself");
        return {};
    }

    void turn(double degrees) {
        const cv::Matx23d matrix = cv::getRotationMatrix2D(cv::Point2f(side / 2.0F, side / 2.0F), degrees, 1);
        cv::warpAffine(as_matrix(image).clone(), as_matrix(image), matrix, {side, side}, cv::INTER_LINEAR,
                       cv::BORDER_REPLICATE);
        for (Vec2& point : way) {
            const cv::Vec2d moved = matrix * cv::Vec3d(point.x, point.y, 1);
            point = {moved[0], moved[1]};
        }
    }

    void carve(int seed) {
        cv::RNG random(seed);
        Bitmap seen(cells, cells);
        for (std::vector<Pixel> stack{{0, 0}}; !stack.empty();) {
            const Pixel at = stack.back();
            seen.set(at);
            if (at == Pixel(cells - 1) && way.empty()) std::ranges::transform(stack, std::back_inserter(way), centre);
            std::vector<Pixel> free;
            for (const Pixel step : {Pixel(1, 0), Pixel(0, 1), Pixel(-1, 0), Pixel(0, -1)})
                if (seen.contains(at + step) && !seen.test(at + step)) free.push_back(at + step);
            if (free.empty()) {
                stack.pop_back();
            } else {
                stack.push_back(free[random.next() % free.size()]);
                paint_between(at, stack.back(), white);
            }
        }
    }
};

double distance_to(const std::vector<Vec2>& line, Vec2 point) {
    double least = side;
    for (std::size_t index = 1; index < line.size(); ++index)
        least = std::min(least, distance_to_segment(point, line[index - 1], line[index]));
    return least;
}

Answer solved(const Image& image, const SolveOptions& options = {}) {
    const Solution solution = solve_image(image, options);
    REQUIRE_MESSAGE(solution.verified, describe_doubt(solution.rivals()));
    return solution.answers.front();
}

/// Empty if the picture is solved.
doctest::String refusal(const Image& image, const SolveOptions& options = {}) {
    const Solution solution = solve_image(image, options);
    return solution.verified ? "" : describe_doubt(solution.rivals()).c_str();
}

/// Solves the sheet, and checks that the line passes near the middle of every cell of the way.
Answer check_solved(const Sheet& sheet, const SolveOptions& options = {}) {
    Answer answer = solved(sheet.image, options);
    const std::vector<Vec2> line = route_line(answer, PathStyle::centered);
    double furthest = 0;
    for (const Vec2 point : sheet.way) furthest = std::max(furthest, distance_to(line, point));
    CHECK(furthest < 7);
    CHECK(path_length(line, false) < path_length(sheet.way, false) + 2 * pitch);
    CHECK(std::ranges::none_of(line, [&](Vec2 point) { return answer.plan->walls.test(glm::round(point)); }));
    return answer;
}

GivenEnds ends_of(const Sheet& sheet) {
    return {Pixel(sheet.way.front()), Pixel(sheet.way.back())};
}

} // namespace

TEST_CASE("the way through is found however the page looks") {
    for (int seed = 1; seed <= 4; ++seed) {
        CAPTURE(seed);
        Sheet sheet(seed);
        check_solved(sheet);

        const cv::Mat pixels = as_matrix(sheet.image);
        cv::putText(pixels, "Find the way", {60, 30}, cv::FONT_HERSHEY_SIMPLEX, 0.8, black, 2);
        cv::arrowedLine(pixels, {margin + 10, margin - 30}, {margin + 10, margin + 5}, black, 2, cv::LINE_8, 0, 0.15);
        check_solved(sheet);

        sheet.turn(11.0 * seed);
        check_solved(sheet);

        cv::bitwise_not(pixels, pixels);
        check_solved(sheet);

        cv::bitwise_not(pixels, pixels);
        for (int x = 0; x < side; ++x)
            pixels.col(x).convertTo(pixels.col(x), -1, 0.1 + 0.3 * x / side, 30 + 90.0 * x / side);
        check_solved(sheet);
    }
}

TEST_CASE("walls in the colours of the rainbow are all walls, and none is a mark") {
    const Sheet sheet(1);
    cv::Mat hues(side, side, CV_8UC3);
    for (int x = 0; x < side; ++x) hues.col(x).setTo(cv::Scalar(x * 270 / side % 180, 255, 255));
    cv::cvtColor(hues, hues, cv::COLOR_HSV2RGB);
    cv::bitwise_or(as_matrix(sheet.image), hues, as_matrix(sheet.image));
    CHECK(check_solved(sheet).candidates.size() == 2);
}

TEST_CASE("strokes that do not quite meet are still one maze") {
    for (int seed = 1; seed <= 4; ++seed) {
        const Sheet sheet(seed);
        for (int line = 0; line < cells; ++line) {
            sheet.fill({margin + line * pitch + 3, 0}, {1, side}, white);
            sheet.fill({0, margin + line * pitch + 3}, {side, 1}, white);
        }
        check_solved(sheet);
    }
}

TEST_CASE("a corner that the way cuts off from the other walls belongs to the maze") {
    for (int seed = 1; seed <= 30; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed, false);
        sheet.paint_between({0, 5}, {-1, 5}, white);
        sheet.paint_between({4, cells - 1}, {4, cells}, white);
        sheet.disc({30, 30}, 20, black, 2);
        const Answer answer = solved(sheet.image);
        CHECK(answer.plan->floor.test(Pixel(Sheet::centre({0, cells - 1}))));
    }
}

TEST_CASE("a closed maze whose walls are as broad as its corridors is solved in either tone") {
    for (const bool inverted : {false, true}) {
        const Sheet sheet(3, false);
        const cv::Mat pixels = as_matrix(sheet.image);
        cv::erode(pixels, pixels, cv::Mat::ones(7, 7, CV_8U));
        if (inverted) cv::bitwise_not(pixels, pixels);
        sheet.disc(sheet.way.front(), 3, {0, 180, 0});
        sheet.disc(sheet.way.back(), 3, {230, 0, 0});
        check_solved(sheet);
    }
}

TEST_CASE("a blocked maze is not solved round the outside, nor along its walls") {
    for (int seed = 1; seed <= 4; ++seed) {
        Sheet sheet(seed);
        sheet.block();
        for (const bool framed : {false, true}) {
            if (framed) cv::rectangle(as_matrix(sheet.image), {50, 50, side - 100, side - 100}, black, 2);
            CHECK(refusal(sheet.image, {}) == Contains("no route"));
            CHECK(refusal(sheet.image, {.given = ends_of(sheet)}) == Contains("no route"));
        }
    }
}

TEST_CASE("a flaw in a wall is no short cut") {
    const Sheet sheet(2);
    const auto [here, there] = sheet.short_cut();
    SUBCASE("a crack") {
        sheet.paint_between(here, there, white, 2);
    }
    SUBCASE("the gap that a hasty pen leaves") {
        sheet.paint_between(here, there, white, 5);
    }
    SUBCASE("a line that can hardly be seen") {
        sheet.paint_between(here, there, white);
        const Pixel middle = (here + there) * pitch / 2 + margin + pitch / 2;
        const Pixel size = here.x == there.x ? Pixel(pitch - 4, 2) : Pixel(2, pitch - 4);
        sheet.fill(middle - size / 2, size, cv::Scalar::all(230));
    }
    SUBCASE("a faint stretch") {
        sheet.paint_between(here, there, cv::Scalar::all(165));
    }
    check_solved(sheet);
}

TEST_CASE("a solution or an attempt that is drawn in is no wall") {
    for (const auto& [color, width] :
         {std::pair(cv::Scalar(220, 0, 0), 2), {{0, 0, 230}, 12}, {cv::Scalar::all(140), 1}})
        for (const std::size_t share : {1, 2}) {
            CAPTURE(width);
            const Sheet sheet(2);
            std::vector<cv::Point> line{{margin + pitch / 2, margin - 5}};
            for (const Vec2 at : std::span(sheet.way).first(sheet.way.size() / share)) line.emplace_back(at.x, at.y);
            cv::polylines(as_matrix(sheet.image), line, false, color, width);
            check_solved(sheet);
        }
}

TEST_CASE("words and arrows pick two of three openings, and give the direction") {
    const Sheet sheet(1);
    sheet.paint_between({0, 5}, {-1, 5}, white);
    CHECK(refusal(sheet.image) == Contains("more than one way"));
    const cv::Mat pixels = as_matrix(sheet.image);
    const cv::Point top(margin + pitch / 2, margin - 8);
    const cv::Point bottom(side - top.x, side - top.y);
    SUBCASE("words") {
        cv::putText(pixels, "FINISH", top - cv::Point(35, 0), cv::FONT_HERSHEY_SIMPLEX, 0.7, black, 2);
        cv::putText(pixels, "START", bottom - cv::Point(35, -16), cv::FONT_HERSHEY_SIMPLEX, 0.7, black, 2);
    }
    SUBCASE("arrows") {
        cv::arrowedLine(pixels, top, top - cv::Point(0, 30), black, 2, cv::LINE_8, 0, 0.35);
        cv::arrowedLine(pixels, bottom + cv::Point(0, 30), bottom, black, 2, cv::LINE_8, 0, 0.35);
    }
    CHECK(check_solved(sheet).ends->start.at.y > side / 2);
}

TEST_CASE("a large photograph gives the answer of a small one") {
    constexpr int zoom = 6;
    const Sheet sheet(2);
    const Image large = Image::filled(side * zoom, side * zoom, Layout::rgb);
    cv::resize(as_matrix(sheet.image), as_matrix(large), {large.width, large.height});
    for (int x = 0; x < large.width; ++x) as_matrix(large).col(x) *= 0.5 + 0.4 * x / large.width;
    const Answer answer = solved(large, {.given = {.start = Pixel(sheet.way.front()) * zoom + 1}});
    CHECK(answer.ends->start.at == Pixel(sheet.way.front()) * zoom + 1);
    const auto steps =
        static_cast<double>(solved(sheet.image, {.given = {.start = Pixel(sheet.way.front())}}).route.path.size());
    CHECK(static_cast<double>(answer.route.path.size()) == doctest::Approx(steps * zoom).epsilon(0.06));
}

TEST_CASE("a diagram is no maze, whatever its boxes say") {
    const Image image = Image::filled(side, side, Layout::rgb, 255);
    const cv::Mat pixels = as_matrix(image);
    for (const auto& [top, word] : {std::pair(20, "START"), {130, "WORK"}, {240, "END"}}) {
        cv::rectangle(pixels, {100, top, 140, 70}, black, 2);
        cv::putText(pixels, word, {135, top + 42}, cv::FONT_HERSHEY_SIMPLEX, 0.7, black, 2);
        cv::line(pixels, {170, top + 70}, {170, top + 110}, black, 2);
    }
    CHECK(refusal(image) != "");
}

TEST_CASE("a route that has only a crack to pass through is refused") {
    const Sheet sheet(2);
    sheet.block();
    const std::size_t half = sheet.way.size() / 2;
    sheet.paint_between(Sheet::cell_at(sheet.way[half]), Sheet::cell_at(sheet.way[half + 1]), white, 2);
    CHECK(refusal(sheet.image) == Contains("thinner"));
}

TEST_CASE("green is the start and red the goal, wherever they lie") {
    const Sheet sheet(3, false);
    sheet.disc(sheet.way.front(), 5, {230, 0, 0});
    sheet.disc(sheet.way.back(), 5, {0, 180, 0});
    const Answer answer = check_solved(sheet);
    CHECK(answer.ends->start.kind == EndKind::mark);
    CHECK(distance_between(answer.ends->start.at, sheet.way.back()) < 2);
}

TEST_CASE("a red mark is seen although the table is of nearly its hue") {
    const Sheet sheet(3, false);
    cv::rectangle(as_matrix(sheet.image), {0, 0, side, side}, {200, 110, 50}, margin);
    sheet.disc(sheet.way.front(), 5, {0, 180, 0});
    sheet.disc(sheet.way.back(), 5, {200, 50, 50});
    CHECK(check_solved(sheet).ends->goal.kind == EndKind::mark);
}

TEST_CASE("the hub of a round maze is its goal, though it is hardly wider than a corridor") {
    Image image = Image::filled(side, side, Layout::rgb, 255);
    const cv::Point middle(side / 2, side / 2);
    for (int ring = 0; ring < 5; ++ring) {
        const int radius = 18 + 30 * ring;
        const double gap_deg = 1400.0 / radius;
        cv::ellipse(as_matrix(image), middle, {radius, radius}, 150 * ring, gap_deg, 360, black, 3);
    }
    const Answer answer = solved(image);
    CHECK(distance_between(answer.ends->goal.at, Pixel(side / 2)) < 4);
}

TEST_CASE("a coloured picture that touches the maze is no rival to its openings") {
    const Sheet sheet(3);
    const Vec2 beside(margin - 14, margin + 90);
    sheet.disc(beside, 12, {240, 200, 0});
    sheet.disc(beside, 14, black, 3);
    CHECK(check_solved(sheet).ends->goal.kind == EndKind::opening);
}

TEST_CASE("a dot and a ring are ends, and a third makes them a guess") {
    const Sheet sheet(3, false);
    sheet.disc(sheet.way.front(), 5, black);
    sheet.disc(sheet.way.back(), 5, black, 1);
    CHECK(check_solved(sheet).ends->goal.kind == EndKind::dot);

    sheet.disc(sheet.way[9], 5, black);
    const Solution unsure = solve_image(sheet.image, {});
    CHECK_FALSE(unsure.verified);
    CHECK(highest_scoring(unsure).candidates.size() == 3);
}

TEST_CASE("one opening needs a room, a mark or a given end") {
    const Sheet sheet(4, false);
    sheet.paint_between({0, 0}, {0, -1}, white);
    CHECK(refusal(sheet.image, {}) != "");
    check_solved(sheet, {.given = {.goal = ends_of(sheet).goal}});

    sheet.fill(Pixel(4 * pitch + margin + 2), Pixel(2 * pitch - 4), white);
    const Answer answer = solved(sheet.image);
    CHECK(answer.ends->goal.kind == EndKind::room);
    CHECK(distance_between(answer.ends->goal.at, Pixel(side / 2)) < 4);
}

TEST_CASE("thickened walls close a blurred gap of a third of a corridor, and never the corridor") {
    Plan plan;
    plan.corridor.narrow = 24;
    CHECK(2 * plan.closing_radius(narrowest_passage) >= 9);
    for (int corridor = 1; corridor < 10; ++corridor) {
        plan.corridor.narrow = corridor;
        CHECK(2 * plan.closing_radius(0.6) < corridor);
    }
}

TEST_CASE("a blank page is no corridor, even between given ends") {
    const Sheet sheet(1);
    sheet.fill({0, 0}, {side, side}, white);
    for (const int top : {0, side - 30}) sheet.fill({0, top}, {side, 30}, black);
    CHECK(refusal(sheet.image, {.given = ends_of(sheet)}) == Contains("open space"));
}

TEST_CASE("a given end is moved off a wall or the doorstep, but never far") {
    const Sheet sheet(1);
    const Pixel on_wall = Pixel(sheet.way.back()) + Pixel(10, 0);
    check_solved(sheet, {.given = {Pixel(margin + 10, margin - 25), on_wall}});
    CHECK(refusal(sheet.image, {.given = {Pixel(side / 2 + 50, margin - 8), on_wall}}) != "");
}

TEST_CASE("a threshold is obeyed to the level, either way round") {
    const Sheet sheet(1);
    const std::size_t half = sheet.way.size() / 2;
    sheet.paint_between(Sheet::cell_at(sheet.way[half]), Sheet::cell_at(sheet.way[half + 1]), cv::Scalar::all(100));
    CHECK(refusal(sheet.image, {.walls = {.threshold = 100}}) == Contains("no route"));
    check_solved(sheet, {.walls = {.threshold = 99}});
    cv::bitwise_not(as_matrix(sheet.image), as_matrix(sheet.image));
    CHECK(refusal(sheet.image, {.walls = {.threshold = 154, .tone = WallTone::light}}) == Contains("no route"));
    check_solved(sheet, {.walls = {.threshold = 155, .tone = WallTone::light}});
}

TEST_CASE("the search agrees with repeated spreading on random floors") {
    cv::RNG random(5);
    for (int round = 0; round < 20; ++round) {
        Bitmap floor(64 + round % 3, 30);
        for (int count = 0; count < 2400; ++count) {
            const int x = random.uniform(0, floor.width());
            floor.set({x, random.uniform(0, floor.height())});
        }
        const Pixel goal(floor.width() - 1, 29);
        Bitmap wet(floor.width(), floor.height());
        wet.set({0, 0});
        floor |= wet;
        std::size_t pixels = 1;
        for (; pixels < 400 && !wet.test(goal); ++pixels) wet = spread(wet, floor, 1);
        const Path path = shortest_path(floor, {0, 0}, goal);
        CHECK(path.size() == (wet.test(goal) ? pixels : 0));
        CHECK(std::ranges::all_of(path, [&](Pixel at) { return floor.test(at); }));
    }
}

TEST_CASE("blank, tiny and noisy pictures do no harm") {
    cv::RNG random(1);
    for (const Pixel size : {Pixel(1, 1), Pixel(2, 70), Pixel(70, 1), Pixel(5, 5), Pixel(90, 60)}) {
        for (const std::uint8_t level : {0, 255})
            CHECK(refusal(Image::filled(size.x, size.y, Layout::rgb, level), {}) != "");
        const Image noise = Image::filled(size.x, size.y, Layout::rgb);
        random.fill(as_matrix(noise), cv::RNG::UNIFORM, 0, 256);
        CHECK_NOTHROW(static_cast<void>(solve_image(noise, {})));
    }
}
