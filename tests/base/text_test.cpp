#include "base/color.hpp"
#include "base/image.hpp"
#include "base/io/numbered_name.hpp"
#include "base/maths.hpp"
#include "base/random.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "base/text/text_buffer.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

using namespace diorama;
using testing::error_of;

namespace {

std::string fixed(double value, int decimals) {
    return std::string(TextBuffer().fixed(value, decimals).view());
}

} // namespace

TEST_CASE("fixed numbers agree with fmt over all magnitudes and precisions") {
    Random random(1);
    for (int i = 0; i < 50'000; ++i) {
        const double magnitude = maths::pow(10, random.uniform(-4, 14));
        const double value = random.uniform(-1, 1) * magnitude;
        const int decimals = static_cast<int>(random.below(12));
        std::string expected = fmt::format("{:.{}f}", value, decimals);
        if (std::stod(expected) == 0 && expected.starts_with('-')) expected.erase(0, 1);
        REQUIRE(fixed(value, decimals) == expected);
    }
}

TEST_CASE("number text at the edges") {
    CHECK(fixed(-0.0000001, 6) == "0.000000");
    CHECK(fixed(-0.4, 0) == "0");
    CHECK(fixed(9.9999999, 3) == "10.000");
    CHECK(fixed(99'999'999.9999, 2) == "100000000.00");
    CHECK(fixed(-1e300, 6) == "-1e+300");
    CHECK(number_text(1e300) == "1e+300");
    CHECK(number_text(100) == "100");
    CHECK(number_text(100, 0) == "100");
    CHECK(number_text(-2.50) == "-2.5");
    CHECK(TextBuffer().integer(0).put(' ').integer(99'999'999).put(' ').integer(-12'345'678'901).view() ==
          "0 99999999 -12345678901");
}

TEST_CASE("only finite decimal numbers are read") {
    CHECK(parse_number("+1.5e2") == 150);
    CHECK(parse_number("1,25", ',') == 1.25);
    CHECK(parse_number<int>("010") == 10);
    for (const char* bad : {"", "nan", "inf", "1e999", "+-1", "0x10", "1 ", "1,5"}) CHECK_FALSE(parse_number(bad));
    CHECK_FALSE(parse_number<unsigned>("-1"));
    CHECK_FALSE(parse_number<int>("2.7"));
}

TEST_CASE("users' text is made safe for one line") {
    CHECK(printable("a\nb\x1b[0m 日本") == "a b [0m 日本");
    CHECK(printable("a\xff\xe6\x97") == "a\uFFFD\uFFFD\uFFFD");
    CHECK(in_quotes(std::string(500, 'x')).size() < 70);
    CHECK(count_line_ends(std::string(1000, '\n')) == 1000);
}

TEST_CASE("slips of the fingers are recognised, other words are not") {
    const std::vector<std::string_view> known{"width", "temperature", "seed"};
    CHECK(likely_meant("wdith", known) == "width");
    CHECK(likely_meant("Temprature", known) == "temperature");
    CHECK_FALSE(likely_meant("y", std::array<std::string_view, 1>{"x"}));
    CHECK(suggest("humidity", known) == "use width, temperature or seed");
}

TEST_CASE("errors read as file, line, entry, problem, remedy") {
    CHECK(error_of([] { about_file("a.csv", [] { throw Error({.line = 3}, "bad", "mend it"); }); }) ==
          "a.csv:3: bad; mend it");
    CHECK(error_of([] { about_file("a", [] { throw Error({.file = "b", .entry = "x[1]"}, "bad"); }); }) ==
          "b: x[1]: bad");
    CHECK(Error::negative("no").at({.file = "a"}).status() == Status::negative);
}

TEST_CASE("numbered names") {
    CHECK(NumberedName::parse("out/%04d.png")->with(7) == "out/0007.png");
    CHECK(NumberedName::parse("100%%-%d.png")->with(12) == "100%-12.png");
    CHECK_FALSE(NumberedName::parse("50%.png"));
    CHECK(error_of([] { return NumberedName::parse("%d-%d"); }) == doctest::Contains("two places"));
}

TEST_CASE("colours") {
    CHECK(parse_color("#F80") == Color{255, 136, 0});
    CHECK(parse_color("11223344") == Color{17, 34, 51, 68});
    CHECK(parse_color("1, 2, 3") == Color{1, 2, 3});
    CHECK(error_of([] { return parse_color("bleu"); }) == doctest::Contains("'blue'"));
    CHECK(error_of([] { return parse_color("1,2,256"); }) == doctest::Contains("not a colour"));
    CHECK(paint_over(colors::white, colors::black, 51) == Color{204, 204, 204});
    CHECK(paint_over(colors::transparent, {9, 8, 7}, 51) == Color{9, 8, 7, 51});
}

TEST_CASE("a picture has one hash in every layout, and another once a pixel changes") {
    Image packed = Image::filled(11, 2, Layout::palette2, 0b00'01'10'00);
    packed.palette = {colors::white, colors::black, {255, 0, 0}};
    Image rgb = to_rgb(packed);
    CHECK(rgb.at(6, 1) == Color{255, 0, 0});
    CHECK(pixel_hash(rgb) == pixel_hash(packed));
    rgb.bytes.back() ^= 1;
    CHECK(pixel_hash(rgb) != pixel_hash(packed));
}

TEST_CASE("the portable maths agrees with libm") {
    for (int i = 1; i < 200; ++i) {
        const double x = i * 0.037;
        CHECK(std::abs(maths::sin_cos(x).sin - std::sin(x)) < 1e-15);
        CHECK(std::abs(maths::atan2(x, -1) - std::atan2(x, -1)) < 1e-14);
        CHECK(std::abs(maths::pow(x, 1.8) / std::pow(x, 1.8) - 1) < 1e-14);
    }
    CHECK(maths::sin_cos_deg(270).cos == 0);
    CHECK(maths::pow(0, 0.85) == 0);
}

TEST_CASE("normal variates have the moments and tails of the normal distribution, and streams are unrelated") {
    constexpr int count = 200'000;
    double sum = 0, squares = 0, products = 0, tail = 0;
    for (int i = 0; i < count; ++i) {
        const double x = Random(5).stream(i).normal();
        sum += x;
        squares += x * x;
        products += x * Random(5).stream(i + 1).normal();
        tail += std::abs(x) > 1.96 ? 1 : 0;
    }
    CHECK(std::abs(sum / count) < 0.01);
    CHECK(std::abs(squares / count - 1) < 0.01);
    CHECK(std::abs(products / count) < 0.01);
    CHECK(std::abs(tail / count - 0.05) < 0.002);
}
