#pragma once

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace diorama {

/// Reads the finite decimal number that `text` starts with, a plus sign allowed, and removes it from `text`.
/// `Number` is a floating-point or an integer type.
template <class Number = double>
[[nodiscard]] inline std::optional<Number> take_number(std::string_view& text, char decimal_mark = '.') {
    const char* const end = text.data() + text.size();
    const char* cursor = text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    Number value{};
    if constexpr (std::is_integral_v<Number>) {
        const auto result = std::from_chars(cursor, end, value);
        if (result.ec != std::errc{}) return std::nullopt;
        cursor = result.ptr;
    } else {
        const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
        const auto result = fast_float::from_chars_advanced(cursor, end, value, options);
        if (result.ec != std::errc{} || !std::isfinite(value)) return std::nullopt;
        cursor = result.ptr;
    }
    text = {cursor, end};
    return value;
}

/// The finite decimal number that is the whole of `text`.
template <class Number = double>
[[nodiscard]] inline std::optional<Number> parse_number(std::string_view text, char decimal_mark = '.') {
    const std::optional<Number> value = take_number<Number>(text, decimal_mark);
    if (!value || !text.empty()) return std::nullopt;
    return *value; // copying the optional itself would stall on its two separate stores
}

} // namespace diorama
