#include "cli/values.hpp"

#include "base/error.hpp"
#include "base/text/number_text.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::cli {
namespace {

std::string show_number(double value) {
    return number_text(value);
}

/// A number that passes `fits`; `wanted` describes such a number.
template <class Number, class Fits>
Kind<Number> checked(const std::string& wanted, Fits fits) {
    const auto parse = [=](std::string_view word) {
        const std::optional<Number> value = parse_number<Number>(trim(word));
        if (!value || !fits(*value)) throw Error(in_quotes(word) + " is not " + wanted);
        return *value;
    };
    return {parse, [](Number value) { return show_number(static_cast<double>(value)); }};
}

template <class Vec>
Kind<Vec> point(const Kind<double>& each) {
    const Kind<std::vector<double>> coordinates = numbers(Vec::length(), Vec::length(), each);
    const auto parse = [=](std::string_view word) {
        const std::vector<double> values = coordinates.parse(word);
        Vec vector{0};
        for (int axis = 0; axis < Vec::length(); ++axis) vector[axis] = values[static_cast<std::size_t>(axis)];
        return vector;
    };
    return {parse, [=](const Vec& vector) { return coordinates.show({&vector[0], &vector[0] + Vec::length()}); }};
}

} // namespace

Kind<double> number(double low, double high) {
    return checked<double>(fmt::format("a number from {:g} to {:g}", low, high),
                           [=](double value) { return value >= low && value <= high; });
}

Kind<double> positive(double high) {
    return checked<double>(fmt::format("a number above 0 and up to {:g}", high),
                           [=](double value) { return value >= 1 / largest_number && value <= high; });
}

Kind<int> whole(int low, int high) {
    const bool open_ended = high == std::numeric_limits<int>::max();
    return checked<int>(open_ended ? fmt::format("a whole number of {} or more", low)
                                   : fmt::format("a whole number from {} to {}", low, high),
                        [=](int value) { return value >= low && value <= high; });
}

Kind<std::uint64_t> seed() {
    return checked<std::uint64_t>("a whole number of 0 or more", [](std::uint64_t) { return true; });
}

Kind<std::vector<double>> numbers(std::size_t fewest, std::size_t most, const Kind<double>& each) {
    const auto parse = [=](std::string_view list) {
        const std::vector<std::string_view> words = split(list, ',');
        if (words.size() < fewest || words.size() > most) {
            const std::string count = fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most);
            throw Error(fmt::format("{} is not {} numbers between commas", in_quotes(list), count));
        }
        std::vector<double> values(words.size());
        std::ranges::transform(words, values.begin(), each.parse);
        return values;
    };
    const auto show = [](const std::vector<double>& values) {
        std::vector<std::string> words(values.size());
        std::ranges::transform(values, words.begin(), show_number);
        return join(words, ",");
    };
    return {parse, show};
}

Kind<Vec2> point2(const Kind<double>& each) {
    return point<Vec2>(each);
}

Kind<Vec3> point3() {
    return point<Vec3>(number());
}

Kind<Color> color() {
    return {parse_color, color_name};
}

Kind<UpAxis> up_axis() {
    return choice<UpAxis>({{"y", UpAxis::y}, {"z", UpAxis::z}});
}

Kind<std::string> text() {
    const auto parse = [](std::string_view word) {
        if (word.empty()) throw Error("the value is empty");
        return std::string(word);
    };
    return {parse, [](const std::string& word) { return word; }};
}

std::size_t index_among(std::string_view word, const std::vector<std::string>& words) {
    const auto found = std::ranges::find(words, lower_case(trim(word)), lower_case);
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    const std::vector<std::string_view> known(words.begin(), words.end());
    throw Error(in_quotes(word) + " is not a choice", suggest(word, known));
}

} // namespace diorama::cli
