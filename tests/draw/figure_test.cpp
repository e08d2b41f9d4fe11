#include "base/maths.hpp"
#include "draw/font.hpp"
#include "draw/plot.hpp"
#include "support/errors.hpp"

#include <set>

using namespace diorama;

namespace {

/// The area covered by black ink on white.
double inked_area(const Figure& figure) {
    double area = 0;
    for (const std::uint8_t channel : figure.render().bytes) area += (255 - channel) / (3 * 255.0);
    return area;
}

std::string svg_of(const Figure& figure) {
    std::string text;
    figure.write(append_to(text), Format::svg);
    return text;
}

} // namespace

TEST_CASE("shapes cover their true area") {
    Figure figure(100, 100);
    double area = 0;
    SUBCASE("a triangle") {
        figure.polygon({{10.3, 10.1}, {90.3, 20.1}, {30.3, 70.1}}, {.fill = colors::black});
        area = (80 * 60 - 10 * 20) / 2.0;
    }
    SUBCASE("a rectangle that is mostly outside") {
        figure.rectangle({{-1e9, -1e9}, {10, 20}}, {.fill = colors::black});
        area = 200;
    }
    SUBCASE("a ring") {
        figure.disc({50, 50}, 30, {.stroke = colors::black, .width = 4});
        area = 2 * maths::pi * 30 * 4;
    }
    SUBCASE("a translucent line that doubles back is laid on once") {
        figure.line({{-10, 50}, {110, 50}, {-10, 50}}, colors::black.with_alpha(51), 10);
        area = 1000 * 0.2;
    }
    SUBCASE("dashes") {
        figure.line({{0, 50.5}, {100, 50.5}}, colors::black, 1, 25);
        area = 51.5;
    }
    CHECK(inked_area(figure) == doctest::Approx(area).epsilon(0.02));
}

TEST_CASE("each letter of the font looks different from every other") {
    std::vector<std::string> hashes;
    for (char letter = ' '; letter <= '~'; ++letter) {
        Figure figure(30, 40);
        figure.label({2, 30}, std::string(1, letter), {.size = 30});
        const std::string hash = pixel_hash(figure.render());
        CHECK(std::ranges::count(hashes, hash) == 0);
        hashes.push_back(hash);
    }
}

TEST_CASE("a label stays text in SVG") {
    Figure figure(10, 10);
    figure.label({0, 0}, "<script>&\"\x01");
    CHECK(svg_of(figure).find(">&lt;script&gt;&amp;&quot; </text>") != std::string::npos);
}

TEST_CASE("a map has equal scales, north up, and round numbers on its axes") {
    Figure figure(600, 400);
    const Plot map(figure, {{0, 0}, {600, 400}}, {{0, 0}, {97, 13}}, {.equal_scales = true});
    const Vec2 step = map.to_figure(Vec2{1, 1}) - map.to_figure(Vec2{0, 0});
    CHECK(step.x == doctest::Approx(-step.y));
    CHECK(map.frame().contains(map.to_figure(Vec2{97, 13})));
    CHECK(svg_of(figure).find(">80</text>") != std::string::npos);
}

TEST_CASE("data with no extent still has a place in a plot") {
    Figure figure(600, 400);
    const Plot graph(figure, {{0, 0}, {600, 400}}, {{5e15, 2}, {5e15, 2}}, {});
    CHECK(graph.frame().contains(graph.to_figure(Vec2{5e15, 2})));
}

TEST_CASE("accents are drawn, however they are encoded, and Japanese has its width and stays text in SVG") {
    const auto picture_of = [](std::string_view words) {
        Figure figure(120, 50);
        figure.label({2, 40}, words, {.size = 30});
        return pixel_hash(figure.render());
    };
    std::set<std::string> hashes;
    for (const char* letter : {"e", "é", "è", "ê", "ë", "ě", "É", "ç", "ø", "ł", "æ", "森"})
        CHECK(hashes.insert(picture_of(letter)).second);
    CHECK(picture_of("Nu\u0308ri\u0301") == picture_of("Nürí"));
    CHECK(label_width("鈴鹿 1", 10) == doctest::Approx(32));
    Figure figure(10, 10);
    figure.label({0, 0}, "鈴鹿 Nürburg");
    CHECK(svg_of(figure).find(">鈴鹿 Nürburg</text>") != std::string::npos);
}
