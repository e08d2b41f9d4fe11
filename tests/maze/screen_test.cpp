// Mazes as programs and games show them.
#include "maze/walls/inset.hpp"
#include "maze/walls/seams.hpp"
#include "sheet.hpp"

#include <array>

using namespace diorama;
using namespace diorama::maze;
using namespace diorama::maze::sheets;

namespace {

constexpr int tile = 14;
constexpr int tiles = 2 * cells + 1;

cv::Rect tile_at(Pixel at) {
    return {at.x * tile, at.y * tile, tile, tile};
}

Pixel tile_of(Vec2 point) {
    return 2 * Sheet::cell_at(point) + 1;
}

/// The maze of a sheet, with a tile for each cell, wall and corner.
Image tiled(const Sheet& sheet, const cv::Scalar& wall, const cv::Scalar& floor) {
    Image image = Image::filled(tiles * tile, tiles * tile, Layout::rgb);
    for (int y = 0; y < tiles; ++y)
        for (int x = 0; x < tiles; ++x)
            as_matrix(image)(tile_at({x, y}))
                .setTo(sheet.image.at(margin + x * pitch / 2, margin + y * pitch / 2).red == 0 ? wall : floor);
    return image;
}

void add_seams(const Image& image, const cv::Scalar& color, int width) {
    for (int at = -width / 2; at < image.width; at += tile) {
        const cv::Range seam(std::max(at, 0), std::min(at + width, image.width));
        as_matrix(image).colRange(seam).setTo(color);
        as_matrix(image).rowRange(seam).setTo(color);
    }
}

void check_follows(const Image& image, const Sheet& sheet) {
    const std::vector<Vec2> line = route_line(solved(image), PathStyle::centered);
    double furthest = 0;
    for (const Vec2 point : sheet.way)
        furthest = std::max(furthest, distance_to(line, (Vec2(tile_of(point)) + 0.5) * double{tile}));
    CHECK(furthest < 0.7 * tile);
}

} // namespace

TEST_CASE("tiles are solved in either tone, whatever their seams") {
    const cv::Scalar dark = cv::Scalar::all(30);
    const cv::Scalar light = cv::Scalar::all(235);
    for (int seed = 1; seed <= 3; ++seed)
        for (const auto& [wall, floor] : {std::pair(dark, light), std::pair(light, dark)})
            for (const cv::Scalar& seam : {wall, floor, cv::Scalar::all(128)}) {
                const Sheet sheet(seed);
                const Image image = tiled(sheet, wall, floor);
                add_seams(image, seam, seed == 1 ? 1 : 2);
                check_follows(image, sheet);
            }
}

TEST_CASE("tiles that a search has coloured are floor") {
    const Sheet sheet(2, false);
    const Image image = tiled(sheet, cv::Scalar::all(40), {237, 240, 252});
    for (std::size_t step = 1; step < sheet.way.size(); ++step)
        for (const Pixel at : {tile_of(sheet.way[step]), (tile_of(sheet.way[step]) + tile_of(sheet.way[step - 1])) / 2})
            as_matrix(image)(tile_at(at)).setTo(cv::Scalar(64, 206, 227));
    as_matrix(image)(tile_at({1, 1})).setTo(cv::Scalar(40, 80, 230));
    as_matrix(image)(tile_at(Pixel(tiles - 2))).setTo(cv::Scalar(225, 30, 30));
    add_seams(image, cv::Scalar::all(128), 1);
    check_follows(image, sheet);
}

TEST_CASE("seams are removed exactly, but a line between only some tiles is a wall") {
    const Image plain = tiled(Sheet(1), black, white);
    const Image seamed = plain;
    add_seams(seamed, cv::Scalar::all(128), 2);
    CHECK(without_seams(seamed).value_or(Image()).bytes == plain.bytes);

    const Image walled = plain;
    cv::rectangle(as_matrix(walled), tile_at({9, 9}), black, 2);
    CHECK_FALSE(without_seams(walled));
    CHECK_FALSE(without_seams(Sheet(1).image));
}

TEST_CASE("a maze that is cropped to its outer wall keeps its openings in a dark window") {
    const Sheet sheet(1);
    const cv::Rect box(margin - 2, margin - 2, cells * pitch + 4, cells * pitch + 4);
    CHECK_FALSE(without_surroundings(sheet.image));
    const cv::Mat maze = as_matrix(sheet.image)(box).clone();
    as_matrix(sheet.image).setTo(cv::Scalar(45, 45, 48));
    maze.copyTo(as_matrix(sheet.image)(box));
    sheet.fill({10, 10}, {60, 20}, cv::Scalar::all(220));
    CHECK(check_solved(sheet).ends->goal.kind == EndKind::opening);
}

TEST_CASE("two letters in the cells of a closed maze are its ends") {
    const Sheet sheet(3, false);
    const Image image = enlarged(sheet.image, 2);
    for (const auto& [letter, at] : {std::pair("A", sheet.way.front()), std::pair("B", sheet.way.back())})
        cv::putText(as_matrix(image), letter, cv::Point2d(2 * at.x - 10, 2 * at.y + 11), cv::FONT_HERSHEY_SIMPLEX, 1.05,
                    black, 2);
    const EndPair ends = solved(image).ends.value();
    CHECK(glm::distance(Vec2(ends.start.at), 2.0 * sheet.way.front()) < pitch);
    CHECK(glm::distance(Vec2(ends.goal.at), 2.0 * sheet.way.back()) < pitch);
}

TEST_CASE("walls that are as light as the tint of the visited cells are never crossed") {
    const Sheet sheet(2, false);
    cv::Mat pixels = as_matrix(sheet.image);
    cv::Mat is_wall;
    cv::inRange(pixels, black, black, is_wall);
    pixels.setTo(black);
    for (const Vec2 at : sheet.way) sheet.fill(Pixel(at) - pitch / 2 + 1, Pixel(pitch), {20, 70, 120});
    pixels.setTo(cv::Scalar(20, 55, 200), is_wall);
    sheet.disc(sheet.way.front(), 6, {0, 200, 0});
    sheet.disc(sheet.way.back(), 6, {230, 0, 0});
    check_solved_or_refused(sheet);
    check_solved_or_refused(sheet, {.given = ends_of(sheet)});
}

TEST_CASE("cells in a ramp of colours are floor, and none is a mark") {
    const Sheet sheet(4);
    cv::Mat is_wall;
    cv::inRange(as_matrix(sheet.image), black, black, is_wall);
    for (int row = 0; row < cells; ++row)
        sheet.fill(Pixel(0, row * pitch) + margin, {cells * pitch, pitch},
                   cv::Scalar(70 + 20 * row, 60 + 19 * row, 150 - 12 * row));
    as_matrix(sheet.image).setTo(black, is_wall);
    const EndPair ends = check_solved(sheet).ends.value();
    CHECK(ends.start.kind == EndKind::opening);
    CHECK(ends.goal.kind == EndKind::opening);
}

TEST_CASE("a number in each cell is no wall") {
    const Sheet sheet(5, false);
    const Image image = enlarged(sheet.image, 2);
    for (int cell = 1; cell < cells * cells - 1; ++cell) {
        const Pixel at = 2.0 * Sheet::centre({cell % cells, cell / cells});
        cv::putText(as_matrix(image), std::to_string(cell), {at.x - 8, at.y + 5}, cv::FONT_HERSHEY_SIMPLEX, 0.4, black);
    }
    cv::circle(as_matrix(image), cv::Point2d(2 * sheet.way.front().x, 2 * sheet.way.front().y), 11, {0, 200, 0},
               cv::FILLED);
    cv::circle(as_matrix(image), cv::Point2d(2 * sheet.way.back().x, 2 * sheet.way.back().y), 11, {230, 0, 0},
               cv::FILLED);
    const double length_px = path_length(route_line(solved(image), PathStyle::centered), false);
    CHECK(length_px == doctest::Approx(2 * path_length(sheet.way, false)).epsilon(0.2));
}

TEST_CASE("corridors that are drawn as dark strokes are never taken for walls") {
    for (int seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed, false);
        const Image image = tiled(sheet, white, cv::Scalar::all(60));
        cv::dilate(as_matrix(image), as_matrix(image), cv::Mat::ones(1 + seed % 4, 1 + seed % 4, CV_8U));
        const GivenEnds ends{Pixel(3 * tile / 2), Pixel(tiles * tile - 3 * tile / 2)};
        for (const Pixel at : {*ends.start, *ends.goal})
            cv::circle(as_matrix(image), {at.x, at.y}, 5, {225, 30, 30}, cv::FILLED);
        const Solution solution = solve_image(image, {.given = ends});
        CHECK((!solution.verified || solution.answers.front().tone == WallTone::light));
    }
}

TEST_CASE("walls of dashes, as in a screenshot of a text, are joined") {
    for (int seed = 1; seed <= 5; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        const cv::Mat pixels = as_matrix(sheet.image);
        cv::dilate(pixels, pixels, cv::Mat::ones(3, 3, CV_8U));
        for (int line = margin; line < side - margin; line += pitch)
            for (const int at : {line + 3, line + 9, line + 15}) {
                pixels.colRange(at, at + 3).setTo(white);
                pixels.rowRange(at, at + 3).setTo(white);
            }
        CHECK(check_solved(sheet).ends->goal.kind == EndKind::opening);
    }
}

TEST_CASE("given ends at the edge of a wall move to the floor, but two in its middle are refused") {
    const Image image = tiled(Sheet(1), black, white);
    const auto from_floor = [&](int depth) {
        const GivenEnds ends{Pixel(tile - depth, tile + 7),
                             Pixel((tiles - 1) * tile + depth - 1, (tiles - 2) * tile + 7)};
        return refusal(image, {ends, {.tone = WallTone::dark}});
    };
    CHECK(from_floor(2) == "");
    CHECK(from_floor(7) == "both ends lie in the middle of a wall");
}

TEST_CASE("rows of # below a prompt are walls, however far apart the rows are") {
    constexpr Pixel character(10, 22);
    for (int seed = 1; seed <= 3; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        const Image image = Image::filled(500, 560, Layout::rgb, 20);
        const auto print = [&](const std::string& text, Pixel place) {
            const Pixel at = place * character + Pixel(20, 50);
            cv::putText(as_matrix(image), text, {at.x, at.y}, cv::FONT_HERSHEY_SIMPLEX, 0.42, white);
        };
        print("$ python3 maze.py", {0, -1});
        for (int row = 0; row <= 2 * cells; ++row)
            for (int column = 0; column < 4 * cells + 2; ++column)
                if (sheet.image.at(margin + column / 2 * pitch / 2, margin + row * pitch / 2).red == 0)
                    print("#", {column, row + 1});
        const Answer answer = solved(image);
        const std::vector<Vec2> line = route_line(answer, PathStyle::centered);
        for (const Vec2 point : sheet.way) {
            const Pixel tile = 2 * Sheet::cell_at(point) + 1;
            CHECK(distance_to(line, Vec2(Pixel(2 * tile.x + 1, tile.y + 1) * character + Pixel(20, 45))) < 12);
        }
    }
}

TEST_CASE("no stretch of a route in a ramp of colours is a mark") {
    for (int seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        const Image image = tiled(sheet, black, white);
        const auto paint = [&](Pixel at, std::size_t step) {
            const double share = static_cast<double>(step) / static_cast<double>(sheet.way.size());
            as_matrix(image)(tile_at(at)).setTo(cv::Scalar(40 + 185 * share, 80 - 50 * share, 230 - 200 * share));
        };
        paint({1, 0}, 0);
        paint({tiles - 2, tiles - 1}, sheet.way.size());
        for (std::size_t step = 0; step < sheet.way.size(); ++step) {
            paint(tile_of(sheet.way[step]), step);
            if (step > 0) paint((tile_of(sheet.way[step]) + tile_of(sheet.way[step - 1])) / 2, step);
        }
        Image small = Image::filled(2 * tiles, 2 * tiles, Layout::rgb);
        cv::resize(as_matrix(image), as_matrix(small), {small.width, small.height}, 0, 0, cv::INTER_NEAREST);
        const Solution solution = solve_image(small, {});
        if (!solution.verified) continue;
        const EndPair& ends = solution.answers.front().ends.value();
        CHECK(std::min(ends.start.at.y, ends.goal.at.y) < 2);
        CHECK(std::max(ends.start.at.y, ends.goal.at.y) >= 2 * tiles - 2);
    }
}

TEST_CASE("a few tiles that make a maze in either tone need the tone to be given") {
    constexpr std::array<std::string_view, 9> rows{"# S #####", "# #     #", "# ##### #", "#     # #", "# ### # #",
                                                   "# # # # #", "### ### #", "#       #", "##G######"};
    const Image image = Image::filled(9 * tile, 9 * tile, Layout::rgb, 255);
    for (int y = 0; y < 9; ++y)
        for (int x = 0; x < 9; ++x)
            if (const char symbol = rows[y][x]; symbol != ' ')
                as_matrix(image)(tile_at({x, y}))
                    .setTo(symbol == '#' ? black : cv::Scalar(symbol == 'G' ? 225 : 20, symbol == 'S' ? 180 : 30, 40));
    CHECK(refusal(image) != "");
    CHECK(refusal(image, {.walls = {.threshold = 127}}) == "");
}

TEST_CASE("the blurred edge of a picture in a window is no wall") {
    const Sheet sheet(1);
    cv::Mat pixels = as_matrix(sheet.image);
    cv::bitwise_not(pixels, pixels);
    const cv::Rect box(margin - pitch, margin - pitch, (cells + 2) * pitch, (cells + 2) * pitch);
    const cv::Mat maze = pixels(box).clone();
    pixels.setTo(cv::Scalar::all(240));
    pixels(box - cv::Point(1, 1) + cv::Size(1, 2)).setTo(cv::Scalar::all(170));
    maze.copyTo(pixels(box));
    CHECK(without_surroundings(sheet.image).value_or(sheet.image).at(box.x - 1, side / 2).red == 0);
    check_solved(sheet);
}

TEST_CASE("a hairline of false colour along coloured walls is no mark") {
    const Sheet sheet(1);
    const Image image = tiled(sheet, {253, 231, 36}, {68, 1, 84});
    for (const Pixel at : {Pixel(1, 5), Pixel(1, 15)})
        as_matrix(image)(cv::Rect(at.x * tile, at.y * tile, 1, tile)).setTo(cv::Scalar(90, 10, 0));
    CHECK(solved(image).ends->goal.kind == EndKind::opening);
}

TEST_CASE("light tiles on a dark ground are walls, although they make a maze with the marks too") {
    for (int seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed, false);
        const Image maze = tiled(sheet, white, black);
        add_seams(maze, black, 2);
        as_matrix(maze)(tile_at({1, 1})).setTo(cv::Scalar(0, 200, 0));
        as_matrix(maze)(tile_at(Pixel(tiles - 2))).setTo(cv::Scalar(230, 0, 0));
        const Image window = Image::filled(maze.width + 6 * tile, maze.height + 6 * tile, Layout::rgb);
        as_matrix(maze).copyTo(as_matrix(window)({3 * tile, 3 * tile, maze.width, maze.height}));
        CHECK(solved(window).tone == WallTone::light);
    }
}

TEST_CASE("the bar of a window does not keep the seams of the tiles beneath it") {
    const Image plain = tiled(Sheet(1, false), black, white);
    const Image seamed = plain;
    add_seams(seamed, cv::Scalar::all(128), 2);
    const Image window = Image::filled(plain.width, plain.height + 2 * tile, Layout::rgb, 245);
    as_matrix(seamed).copyTo(as_matrix(window).rowRange(2 * tile, window.height));
    cv::putText(as_matrix(window), "pygame window: the maze", {5, 20}, cv::FONT_HERSHEY_SIMPLEX, 0.6, black, 2);
    const Image cleaned = without_seams(window).value_or(window);
    const cv::Rect inner(tile, tile, plain.width - 2 * tile, plain.height - 2 * tile);
    CHECK(cv::norm(as_matrix(cleaned)(inner + cv::Point(0, 2 * tile)), as_matrix(plain)(inner)) == 0);
}

TEST_CASE("the ends are the two tiles with a colour of their own, even beside paler ones of the same hue") {
    const Sheet sheet(2, false);
    const Image image = tiled(sheet, cv::Scalar::all(40), {237, 240, 252});
    const auto paint = [&](Pixel at, const cv::Scalar& color) { as_matrix(image)(tile_at(at)).setTo(color); };
    for (std::size_t step = 1; step < 4; ++step)
        for (const Pixel at : {tile_of(sheet.way[step]), (tile_of(sheet.way[step]) + tile_of(sheet.way[step - 1])) / 2})
            paint(at, {240, 150, 140});
    paint(tile_of(sheet.way[sheet.way.size() / 2]), {240, 150, 140});
    paint({1, 1}, {255, 0, 0});
    paint(Pixel(tiles - 2), {0, 171, 28});
    const EndPair ends = solved(image).ends.value();
    CHECK(ends.start.at / tile == Pixel(tiles - 2));
    CHECK(ends.goal.at / tile == Pixel(1));
}

TEST_CASE("a path that is drawn as a thin line is no wall") {
    for (int seed = 1; seed <= 10; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed, false);
        const Image image = tiled(sheet, white, black);
        cv::dilate(as_matrix(image), as_matrix(image), cv::Mat::ones(7, 7, CV_8U));
        for (const auto& [step, color] : {std::pair(3, cv::Scalar(0, 200, 0)), std::pair(14, cv::Scalar(230, 0, 0))}) {
            const Pixel at = tile_of(sheet.way[step]) * tile + tile / 2;
            cv::circle(as_matrix(image), {at.x, at.y}, 8, color, cv::FILLED);
        }
        const Solution solution = solve_image(image, {});
        CHECK((!solution.verified || solution.answers.front().tone == WallTone::light));
    }
}

TEST_CASE("corridors with a line on both sides have two openings, whatever the spaces between them") {
    for (int seed = 1; seed <= 5; ++seed) {
        CAPTURE(seed);
        const Sheet sheet(seed);
        Image image = Image::filled((tiles + 6) * tile, (tiles + 6) * tile, Layout::rgb);
        const cv::Rect maze(3 * tile, 3 * tile, tiles * tile, tiles * tile);
        const cv::Mat pixels = as_matrix(image);
        as_matrix(tiled(sheet, black, white)).copyTo(pixels(maze));
        cv::dilate(pixels, pixels, cv::Mat::ones(5, 5, CV_8U));
        cv::morphologyEx(pixels, pixels, cv::MORPH_GRADIENT, cv::Mat::ones(3, 3, CV_8U));
        cv::bitwise_not(pixels, pixels);
        pixels.rowRange(0, maze.y).setTo(white);
        pixels.rowRange(maze.br().y, image.height).setTo(white);
        const EndPair ends = solved(image).ends.value();
        CHECK(ends.start.at.x / tile == 4);
        CHECK(ends.goal.at.x / tile == tiles + 1);
    }
}
