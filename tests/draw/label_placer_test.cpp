#include "draw/label_placer.hpp"

#include <doctest/doctest.h>

#include <array>

using namespace diorama;

TEST_CASE("a label takes the first side that has room, and is left out where none has") {
    Figure figure(200, 100);
    LabelPlacer labels(figure);
    const std::array<Vec2, 2> sides{{{0, -1}, {0, 1}}};
    labels.keep_clear({{0, 0}, {200, 48}});

    CHECK(labels.place("888", {100, 50}, sides, 4, {}));
    CHECK_FALSE(labels.place("888", {105, 50}, sides, 4, {}));
    CHECK_FALSE(labels.place("888", {198, 50}, sides, 4, {}));

    const Image picture = figure.render();
    Box2 inked;
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            if (picture.at(x, y) != colors::white) inked.add(Vec2(x, y));
    CHECK(inked.low.y >= 54);
    CHECK(inked.high.y <= 66);
    CHECK(std::abs(inked.centre().x - 100) < 2);
}
