// Signs in many styles, and the direction that they give.
#include "sheet.hpp"

using namespace diorama;
using namespace diorama::maze;
using namespace diorama::maze::sheets;

namespace {

cv::Point point_at(Vec2 at) {
    return cv::Point2d(at.x, at.y);
}

/// Without a sign, the start would be at the top.
void check_starts_at_bottom(const Image& image) {
    const EndPair ends = solved(image).ends.value();
    CHECK(ends.start.at.y > ends.goal.at.y);
}

} // namespace

TEST_CASE("bent arrows, chevrons and triangles give the direction") {
    const Sheet sheet(1);
    cv::Mat pixels = as_matrix(sheet.image);
    const std::array tips{sheet.way.back() + Vec2(0, 18), sheet.way.front() - Vec2(0, 56)};
    const auto head = [&](Vec2 tip, Vec2 size) {
        return std::vector{point_at(tip + size * Vec2(-1, 1)), point_at(tip), point_at(tip + size)};
    };
    SUBCASE("bent") {
        for (const Vec2 tip : tips) {
            cv::fillConvexPoly(pixels, head(tip, {7, 13}), black);
            std::vector<cv::Point> tail;
            for (int step = 0; step <= 6; ++step)
                tail.push_back(point_at(tip + Vec2(0.5 * step * step, 12 + 4.5 * step)));
            cv::polylines(pixels, tail, false, black, 2);
        }
    }
    SUBCASE("chevrons") {
        for (const Vec2 tip : tips)
            for (const double behind : {0, 10, 20})
                cv::polylines(pixels, head(tip + Vec2(0, behind + 4), {7, 6}), false, {230, 30, 30}, 2);
    }
    SUBCASE("triangles with three like sides") {
        for (const Vec2 tip : {tips[0], tips[1] + Vec2(0, 26)}) cv::fillConvexPoly(pixels, head(tip, {5, 9}), black);
    }
    check_starts_at_bottom(sheet.image);
}

TEST_CASE("a letter on a disc or in a ring gives the direction") {
    for (const int thickness : {int{cv::FILLED}, 2}) {
        CAPTURE(thickness);
        const Sheet sheet(3, false);
        const Image image = enlarged(sheet.image, 3);
        const cv::Scalar orange(240, 120, 0);
        for (const auto& [letter, at] : {std::pair("S", sheet.way.back()), std::pair("G", sheet.way.front())}) {
            cv::circle(as_matrix(image), point_at(3.0 * at + 1.0), 20, orange, thickness);
            cv::putText(as_matrix(image), letter, point_at(3.0 * at + Vec2(-8, 10)), cv::FONT_HERSHEY_SIMPLEX, 0.9,
                        thickness == cv::FILLED ? white : orange, 2);
        }
        check_starts_at_bottom(image);
    }
}

TEST_CASE("a disc at the end of a drawn route of its own colour is a mark") {
    const Sheet sheet(3, false);
    std::vector<cv::Point> route(sheet.way.size());
    std::ranges::transform(sheet.way, route.begin(), point_at);
    cv::polylines(as_matrix(sheet.image), route, false, {230, 0, 0});
    sheet.disc(sheet.way.back(), 6, {0, 200, 0});
    sheet.disc(sheet.way.front(), 6, {230, 0, 0});
    check_starts_at_bottom(sheet.image);
}

TEST_CASE("a letter in every cell is no end") {
    const Sheet sheet(5);
    const Image image = enlarged(sheet.image, 2);
    for (int cell = 0; cell < cells * cells; ++cell)
        cv::putText(as_matrix(image), std::string(1, "SGEABD"[cell % 6]),
                    point_at(2.0 * Sheet::centre({cell % cells, cell / cells}) + Vec2(-5, 7)), cv::FONT_HERSHEY_SIMPLEX,
                    0.6, black);
    const EndPair ends = solved(image).ends.value();
    CHECK(ends.start.kind == EndKind::opening);
    CHECK(ends.goal.kind == EndKind::opening);
}
