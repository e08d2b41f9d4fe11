#pragma once

#include "base/color.hpp"
#include "geometry/vector.hpp"

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama::cli {

/// A kind of option value: how it is read, and how help shows a default.
template <class Value>
struct Kind {
    /// Throws Error for text that it refuses; the option's name is added to the message.
    std::function<Value(std::string_view)> parse;
    /// Without it, help shows no default.
    std::function<std::string(const Value&)> show;
    /// The words that the value is one of, for help and completions.
    std::vector<std::string> words;
};

/// Larger than any real length, speed or angle, and small enough that products of a few stay finite.
inline constexpr double largest_number = 1e12;

[[nodiscard]] Kind<double> number(double low = -largest_number, double high = largest_number);
/// Above 0.
[[nodiscard]] Kind<double> positive(double high = largest_number);
[[nodiscard]] Kind<int> whole(int low, int high = std::numeric_limits<int>::max());
[[nodiscard]] Kind<std::uint64_t> seed();

/// From `fewest` to `most` numbers between commas.
[[nodiscard]] Kind<std::vector<double>> numbers(std::size_t fewest, std::size_t most,
                                                const Kind<double>& each = number());
[[nodiscard]] Kind<Vec2> point2(const Kind<double>& each = number());
[[nodiscard]] Kind<Vec3> point3();

[[nodiscard]] Kind<Color> color();
[[nodiscard]] Kind<UpAxis> up_axis();
/// Anything but nothing. Completions offer file names where the option's value is called FILE, and folders for DIR.
[[nodiscard]] Kind<std::string> text();

/// The index of `word` among `words`, letter case aside. Throws Error, with a suggestion, if it is not there.
[[nodiscard]] std::size_t index_among(std::string_view word, const std::vector<std::string>& words);

/// One of these words, each standing for a value.
template <class Value>
[[nodiscard]] Kind<Value> choice(const std::vector<std::pair<std::string, Value>>& meanings) {
    std::vector<std::string> words;
    words.reserve(meanings.size());
    for (const auto& meaning : meanings) words.push_back(meaning.first);
    const auto show = [meanings](const Value& value) {
        for (const auto& [word, meaning] : meanings)
            if (meaning == value) return word;
        return std::string();
    };
    return {[=](std::string_view word) { return meanings[index_among(word, words)].second; }, show, words};
}

} // namespace diorama::cli
