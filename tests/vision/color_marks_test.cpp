#include "vision/color_marks.hpp"

#include "draw/figure.hpp"

#include <doctest/doctest.h>

using namespace diorama;

TEST_CASE("the colours of paint programs have the hues that people call them") {
    CHECK(hue_of({237, 28, 36}) == Hue::red);
    CHECK(hue_of({255, 127, 39}) == Hue::yellow);
    CHECK(hue_of({34, 177, 76}) == Hue::green);
    CHECK(hue_of({0, 255, 255}) == Hue::cyan);
    CHECK(hue_of({63, 72, 204}) == Hue::blue);
    CHECK(hue_of({255, 0, 255}) == Hue::magenta);
}

TEST_CASE("marks of one pixel and of a brush are found on paper and on grass, and two hues side by side are two") {
    for (const Color ground : {colors::white, Color{70, 150, 60}}) {
        Figure figure(200, 100, ground);
        figure.rectangle({{63, 10}, {64, 11}}, {.fill = Color{255, 0, 0}});
        figure.rectangle({{64, 10}, {65, 11}}, {.fill = Color{0, 0, 255}});
        figure.disc({150.5, 60.5}, 5, {.fill = Color{0, 255, 0}});

        for (const Image& image : {figure.render(), to_rgba(figure.render())}) {
            const std::vector<ColorMark> marks = find_color_marks(image);

            REQUIRE(marks.size() == 3);
            CHECK(marks[0].centre == Vec2(63, 10));
            CHECK(marks[1].hue == Hue::green);
            CHECK(glm::distance(marks[1].centre, Vec2(150, 60)) < 0.1);
            CHECK(marks[2].centre == Vec2(64, 10));
        }
    }
}
