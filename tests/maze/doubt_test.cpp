// Pictures that invite a wrong route.
#include "maze/verify/whole_maze.hpp"
#include "sheet.hpp"

using namespace diorama;
using namespace diorama::maze;
using namespace diorama::maze::sheets;
using doctest::Contains;

namespace {

/// The middle of the wall whose loss would shorten the way most.
Pixel weak_spot(const Sheet& sheet) {
    const auto [here, there] = sheet.short_cut();
    return (Sheet::centre(here) + Sheet::centre(there)) / 2.0;
}

} // namespace

TEST_CASE("no route is drawn through what hides a wall") {
    const Sheet sheet(2);
    const cv::Mat pixels = as_matrix(sheet.image);
    const Pixel spot = weak_spot(sheet);
    const char* cause = "";
    SUBCASE("glare") {
        pixels.convertTo(pixels, -1, 0.7, 20);
        sheet.disc(spot, 13, white);
        cause = "glare";
    }
    SUBCASE("paint") {
        const auto [here, there] = sheet.short_cut();
        const Pixel along = (there - here) * 14;
        cv::line(pixels, {spot.x - along.x, spot.y - along.y}, {spot.x + along.x, spot.y + along.y}, {255, 255, 0}, 14);
        cv::line(pixels, {spot.x, spot.y}, {side / 2, side - margin - 25}, {255, 255, 0}, 6);
        cause = "coloured";
    }
    SUBCASE("a sticker") {
        sheet.fill(spot - 19, Pixel(38), white);
        cause = "blank patch";
    }
    CHECK(refusal(sheet.image) == Contains(cause));
    CHECK(refusal(sheet.image, {.given = ends_of(sheet)}) == Contains(cause));
}

TEST_CASE("a maze that is cut off along a line of walls has no opening there") {
    for (int seed = 1; seed <= 20; ++seed) {
        CAPTURE(seed);
        Image image = Sheet(seed).image;
        image.height = margin + 7 * pitch + 1;
        image.bytes.resize(image.row_bytes() * static_cast<std::size_t>(image.height));
        CHECK(refusal(image) != "");
    }
}

TEST_CASE("the dashes of a drawn route are no mark, and a fringe of colour does not move one") {
    const Sheet dashed(3);
    for (std::size_t step = 1; step < dashed.way.size(); ++step)
        for (const double share : {0.25, 0.75})
            dashed.fill(Pixel(glm::mix(dashed.way[step - 1], dashed.way[step], share)) - 1, Pixel(3), {60, 90, 255});
    const EndPair openings = solved(dashed.image).ends.value();
    CHECK(glm::distance(Vec2(openings.start.at), dashed.way.front()) < pitch);
    CHECK(glm::distance(Vec2(openings.goal.at), dashed.way.back()) < pitch);

    const Sheet marked(3, false);
    marked.fill(Pixel(marked.way.back()) + Pixel(-60, 6), {60, 2}, {255, 180, 180});
    marked.disc(marked.way.front(), 6, {0, 200, 0});
    marked.disc(marked.way.back(), 7, {255, 0, 0});
    CHECK(glm::distance(Vec2(solved(marked.image).ends.value().goal.at), marked.way.back()) < 3);
}

TEST_CASE("a maze with loops is solved by its shortest route") {
    const Sheet sheet(2);
    const std::size_t steps = solved(sheet.image).route.path.size();
    const auto [here, there] = sheet.short_cut();
    sheet.paint_between(here, there, white);
    CHECK(solved(sheet.image).route.path.size() + pitch < steps);
}

TEST_CASE("a picture that has lost a line of thin walls is refused") {
    const Sheet sheet(1);
    const cv::Mat pixels = as_matrix(sheet.image);
    cv::dilate(pixels, pixels, cv::Mat::ones(4, 4, CV_8U));
    CHECK(refusal(sheet.image) == "");
    const int x = margin + 5 * pitch;
    pixels.col(x - 3).copyTo(pixels.col(x));
    CHECK(refusal(sheet.image) == Contains("line of walls"));
}

TEST_CASE("of two mazes on a sheet, the given ends choose one") {
    const Sheet left(1);
    const Sheet right(2);
    const Image both = Image::filled(2 * side, side, Layout::rgb);
    as_matrix(left.image).copyTo(as_matrix(both).colRange(0, side));
    as_matrix(right.image).copyTo(as_matrix(both).colRange(side, 2 * side));
    CHECK(refusal(both) == Contains("more than one maze"));
    for (const auto& [sheet, shift] : {std::pair(&left, Pixel(0, 0)), std::pair(&right, Pixel(side, 0))}) {
        const GivenEnds ends = ends_of(*sheet);
        CHECK(solved(both, {.given = {Pixel(sheet->way.front()) + shift, Pixel(sheet->way.back()) + shift}})
                  .route.path.size() == solved(sheet->image, {.given = ends}).route.path.size());
    }
}

TEST_CASE("a third mark makes a guess of two, even if they lie in openings") {
    const Sheet sheet(3);
    sheet.disc(sheet.way.front(), 5, {230, 0, 0});
    sheet.disc(sheet.way.back(), 5, {0, 0, 230});
    CHECK(refusal(sheet.image) == "");
    sheet.disc(sheet.way[9], 5, {230, 0, 0});
    CHECK(refusal(sheet.image) == Contains("more marks"));
}

TEST_CASE("a picture that has lost every second line of thin walls is refused") {
    const Sheet sheet(1);
    const cv::Mat pixels = as_matrix(sheet.image);
    cv::dilate(pixels, pixels, cv::Mat::ones(4, 4, CV_8U));
    for (int at = margin + pitch; at < side - margin; at += 2 * pitch) pixels.col(at - 3).copyTo(pixels.col(at));
    CHECK(refusal(sheet.image) == Contains("line of walls"));
}

TEST_CASE("a pale label on the way may hide walls, although it makes no loop") {
    const Sheet sheet(2);
    const Pixel at(sheet.way[sheet.way.size() / 2]);
    const Pixel middle = glm::clamp(at, Pixel(margin + 2 * pitch), Pixel(side - margin - 2 * pitch));
    sheet.fill(middle - Pixel(35, 15), {70, 30}, white);
    cv::putText(as_matrix(sheet.image), "SAMPLE", {middle.x - 25, middle.y + 4}, cv::FONT_HERSHEY_SIMPLEX, 0.4,
                cv::Scalar::all(150));
    CHECK(refusal(sheet.image) == Contains("label"));
}

TEST_CASE("a maze that is cut off between two lines of walls has no opening there") {
    for (int seed = 1; seed <= 20; ++seed) {
        CAPTURE(seed);
        Image image = Sheet(seed).image;
        image.height = margin + 6 * pitch + pitch / 2;
        image.bytes.resize(image.row_bytes() * static_cast<std::size_t>(image.height));
        CHECK(refusal(image) != "");
    }
}

TEST_CASE("a plan that lacks a corner of the maze is not verified") {
    const Sheet sheet(1);
    Answer answer = solved(sheet.image);
    const Page page(sheet.image, WallTone::dark);
    check_outline(answer, page);
    CHECK(answer.passed());
    FloorPlan plan = *answer.plan;
    for (Bitmap* part : {&plan.walls, &plan.floor})
        part->fill({0, side - margin - 3 * pitch}, {margin + 3 * pitch, side}, false);
    answer.plan = std::make_shared<const FloorPlan>(plan);
    check_outline(answer, page);
    CHECK(answer.flaw.c_str() == Contains("corner"));
}

TEST_CASE("small print on the way may hide walls, also where it touches them") {
    for (int seed = 1; seed <= 20; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        const Pixel at(sheet.way[sheet.way.size() / 2]);
        const Pixel middle = glm::clamp(at, Pixel(margin + 2 * pitch), Pixel(side - margin - 2 * pitch));
        sheet.fill(middle - Pixel(26, 14), {52, 28}, white);
        cv::putText(as_matrix(sheet.image), "mazes.com", {middle.x - 27, middle.y + 3}, cv::FONT_HERSHEY_SIMPLEX, 0.33,
                    black);
        CHECK(refusal(sheet.image, {.given = ends_of(sheet)}) != "");
    }
}

TEST_CASE("a bar of another colour across the way is not taken for a mark") {
    const Sheet sheet(2);
    const std::size_t middle = sheet.way.size() / 2;
    sheet.paint_between(Sheet::cell_at(sheet.way[middle]), Sheet::cell_at(sheet.way[middle + 1]), {225, 30, 30});
    CHECK(refusal(sheet.image, {.given = ends_of(sheet)}) != "");
}

TEST_CASE("walls that a hasty pen broke into scraps are no words") {
    for (int seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        cv::RNG random(seed);
        for (int gap = 0; gap < 50; ++gap) {
            const Pixel corner = Pixel(random.uniform(1, cells), random.uniform(1, cells)) * pitch + margin;
            sheet.fill(corner + (gap % 2 == 0 ? Pixel(2, -2) : Pixel(-2, 2)), Pixel(4), white);
        }
        const Answer answer = solved(sheet.image, {.given = ends_of(sheet)});
        const std::vector<Vec2> line = route_line(answer, PathStyle::centered);
        CHECK(std::ranges::all_of(sheet.way, [&](Vec2 at) { return distance_to(line, at) < pitch; }));
    }
}

TEST_CASE("two neighbouring gaps that the outer wall runs faintly across are no ends") {
    int tried = 0;
    for (int seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed, false);
        for (int row = 1; row < cells; ++row) {
            if (sheet.image.at(margin + pitch / 2, margin + row * pitch).red != 0) continue;
            const Sheet breached(seed, false);
            for (const int y : {row - 1, row}) breached.paint_between({0, y}, {-1, y}, cv::Scalar::all(170));
            CHECK(refusal(breached.image) != "");
            ++tried;
        }
    }
    CHECK(tried > 10);
}

TEST_CASE("a white maze on a tinted page is not in glare") {
    const Sheet sheet(2);
    const int inner = cells * pitch + 4;
    const cv::Rect maze(margin - 2, margin - 2, inner, inner);
    const cv::Mat pixels = as_matrix(sheet.image);
    const cv::Mat kept = pixels(maze).clone();
    sheet.fill({0, 0}, Pixel(side), {200, 220, 255});
    kept.copyTo(pixels(maze));
    check_solved(sheet);
}

TEST_CASE("a stroke of paint that cuts through a wall opens no short cut") {
    for (int seed = 1; seed <= 20; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        const auto [here, there] = sheet.short_cut();
        const Pixel spot = weak_spot(sheet);
        const Pixel along = (there - here) * 3 * pitch / 2;
        std::vector<cv::Point> stroke;
        for (const Vec2 at : sheet.way) {
            stroke.emplace_back(cv::Point2d(at.x, at.y));
            if (Sheet::cell_at(at) == here) break;
        }
        stroke.emplace_back(spot.x + along.x, spot.y + along.y);
        cv::polylines(as_matrix(sheet.image), stroke, false, {230, 30, 30}, 6);
        check_solved_or_refused(sheet);
    }
}

TEST_CASE("a blocked maze is not solved by going round it") {
    for (int seed = 1; seed <= 10; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        sheet.block();
        cv::Mat pixels = as_matrix(sheet.image);
        const cv::Point top(margin + pitch / 2, margin);
        const cv::Point bottom(side - margin - pitch / 2, side - margin);
        cv::line(pixels, top + cv::Point(-10, 0), top + cv::Point(-25, -30), black, 3);
        cv::line(pixels, bottom + cv::Point(10, 0), bottom + cv::Point(30, 30), black, 3);
        if (seed % 2 == 0) cv::rectangle(pixels, {5, 5}, {side - 5, side - 5}, black, 2);
        CHECK(refusal(sheet.image, {.given = {Pixel(top.x, top.y), Pixel(bottom.x, bottom.y)}}) != "");
    }
}

TEST_CASE("a given end on a figure is not moved out of its walled-in cells") {
    for (int seed = 1; seed <= 10; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed, false);
        const std::size_t last = sheet.way.size() - 1;
        sheet.paint_between(Sheet::cell_at(sheet.way[last - 2]), Sheet::cell_at(sheet.way[last - 3]), black);
        sheet.disc(sheet.way.back() + Vec2(1, 0), 7, black, 3);
        CHECK(refusal(sheet.image, {.given = ends_of(sheet)}) != "");
    }
}
