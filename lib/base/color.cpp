#include "base/color.hpp"

#include "base/error.hpp"
#include "base/maths.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <array>

namespace diorama {
namespace {

constexpr auto named_colors = std::to_array<std::pair<std::string_view, Color>>({
    {"black", colors::black},  {"white", colors::white},   {"transparent", colors::transparent},
    {"grey", {128, 128, 128}}, {"gray", {128, 128, 128}},  {"silver", {192, 192, 192}},
    {"red", {255, 0, 0}},      {"green", {0, 128, 0}},     {"blue", {0, 0, 255}},
    {"yellow", {255, 255, 0}}, {"cyan", {0, 255, 255}},    {"magenta", {255, 0, 255}},
    {"orange", {255, 165, 0}}, {"purple", {128, 0, 128}},  {"brown", {165, 42, 42}},
    {"pink", {255, 192, 203}}, {"lime", {0, 255, 0}},      {"navy", {0, 0, 128}},
    {"teal", {0, 128, 128}},   {"olive", {128, 128, 0}},   {"maroon", {128, 0, 0}},
    {"gold", {255, 215, 0}},   {"crimson", {220, 20, 60}}, {"ivory", {255, 255, 240}},
});

std::optional<Color> from_hex(std::string_view code) {
    if (code.starts_with('#')) code.remove_prefix(1);
    std::string digits(code);
    if (code.size() == 3) digits = {code[0], code[0], code[1], code[1], code[2], code[2]};
    if (digits.size() == 6) digits += "ff";
    if (digits.size() != 8 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) return std::nullopt;
    const auto channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(std::stoi(digits.substr(2 * i, 2), nullptr, 16));
    };
    return Color{channel(0), channel(1), channel(2), channel(3)};
}

std::optional<Color> from_triple(std::string_view text) {
    const auto red = parse_number<std::uint8_t>(trim(take_until(text, ',')));
    const auto green = parse_number<std::uint8_t>(trim(take_until(text, ',')));
    const auto blue = parse_number<std::uint8_t>(trim(text));
    return red && green && blue ? std::optional(Color{*red, *green, *blue}) : std::nullopt;
}

/// The mean of the two colours' red, green and blue under these weights.
Color weighted_mean(Color a, unsigned weight_a, Color b, unsigned weight_b) {
    const unsigned total = weight_a + weight_b;
    const auto mean = [&](unsigned x, unsigned y) {
        return static_cast<std::uint8_t>((x * weight_a + y * weight_b + total / 2) / total);
    };
    return {mean(a.red, b.red), mean(a.green, b.green), mean(a.blue, b.blue), mean(a.alpha, b.alpha)};
}

} // namespace

Color paint_over(Color paper, Color ink, std::uint8_t coverage) {
    constexpr unsigned full = 255;
    const unsigned ink_weight = unsigned{ink.alpha} * coverage;
    const unsigned paper_weight = (paper.alpha * (full * full - ink_weight) + full / 2) / full;
    if (ink_weight == 0) return paper;
    const auto alpha = static_cast<std::uint8_t>((ink_weight + paper_weight + full / 2) / full);
    return weighted_mean(paper, paper_weight, ink, ink_weight).with_alpha(alpha);
}

Color mix(Color a, Color b, double share) {
    constexpr unsigned steps = 1024;
    const auto weight = static_cast<unsigned>(std::rint(std::clamp(share, 0.0, 1.0) * steps));
    return weighted_mean(a, steps - weight, b, weight);
}

double linear_light(std::uint8_t level) {
    const double share = level / 255.0;
    if (level == 255) return 1;
    return share <= 0.04045 ? share / 12.92 : maths::pow((share + 0.055) / 1.055, 2.4);
}

std::uint8_t srgb_level(double light) {
    if (!(light < 1)) return 255;
    const double share = light <= 0.0031308 ? 12.92 * std::max(light, 0.0) : 1.055 * maths::pow(light, 1 / 2.4) - 0.055;
    return static_cast<std::uint8_t>(std::lround(255 * share));
}

Color parse_color(std::string_view text) {
    const std::string word = lower_case(trim(text));
    std::vector<std::string_view> names;
    for (const auto& [name, color] : named_colors) {
        if (name == word) return color;
        names.push_back(name);
    }
    if (const auto color = word.find(',') == std::string::npos ? from_hex(word) : from_triple(word)) return *color;
    throw Error(in_quotes(text) + " is not a colour",
                likely_meant(word, names) ? suggest(word, names) : "give a name such as red, or '#rrggbb', or R,G,B");
}

std::string hex_code(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::string color_name(Color color) {
    for (const auto& [name, named] : named_colors)
        if (named == color) return std::string(name);
    return hex_code(color);
}

} // namespace diorama
