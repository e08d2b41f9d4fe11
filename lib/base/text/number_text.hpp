#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>

/// Numbers to text by way of scaled integers: the main cost of OBJ and CSV output. Never `-0`, never a locale.
/// Each `write_` function needs `number_room` bytes at `out`, may scribble on all of them, and returns its end.
namespace diorama {

inline constexpr int most_decimals = 17;
inline constexpr std::size_t number_room = 48;

namespace digits {

static_assert(std::endian::native == std::endian::little, "digits are packed with the first in the low byte");

inline constexpr std::uint64_t zeros = 0x3030303030303030;
inline constexpr std::uint32_t eight_digit_limit = 100'000'000;

/// The four digits of 0 to 9999, one in each byte.
extern const std::array<std::uint32_t, 10'000> packed_fours;

inline constexpr auto powers_of_ten = [] {
    std::array<std::uint64_t, most_decimals + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
}();

[[nodiscard]] inline std::uint64_t packed_eight(std::uint32_t value) {
    return packed_fours[value / 10'000] | std::uint64_t{packed_fours[value % 10'000]} << 32;
}

/// Writes the last `count` (1 to 8) of eight packed digits.
inline char* write_last(char* out, std::uint64_t packed, int count) {
    packed = (packed | zeros) >> (64 - 8 * count);
    std::memcpy(out, &packed, sizeof packed);
    return out + count;
}

/// Without leading zeros; `value` has at most eight digits.
inline char* write_short(char* out, std::uint32_t value) {
    const std::uint64_t packed = packed_eight(value);
    constexpr std::uint64_t last_digit = std::uint64_t{1} << 56;
    return write_last(out, packed, 8 - std::countr_zero(packed | last_digit) / 8);
}

char* write_any_integer(char* out, std::int64_t value);
char* write_any_fixed(char* out, double value, int decimals);

} // namespace digits

inline char* write_integer(char* out, std::int64_t value) {
    if (value < 0 || value >= digits::eight_digit_limit) [[unlikely]]
        return digits::write_any_integer(out, value);
    return digits::write_short(out, static_cast<std::uint32_t>(value));
}

/// Exactly `decimals` (0 to `most_decimals`) places; from 1e21 on, an exponent instead.
inline char* write_fixed(char* out, double value, int decimals) {
    constexpr double fewer_than_eight_digits = digits::eight_digit_limit - 1;
    const double size = std::abs(value);
    if (decimals < 1 || decimals > 8 || !(size < fewer_than_eight_digits)) [[unlikely]]
        return digits::write_any_fixed(out, value, decimals);
    const auto one = static_cast<std::int32_t>(digits::powers_of_ten[static_cast<std::size_t>(decimals)]);
    auto whole = static_cast<std::int32_t>(size);
    auto fraction = static_cast<std::int32_t>(std::rint((size - whole) * one));
    if (fraction == one) [[unlikely]] {
        fraction = 0;
        ++whole;
    }
    *out = '-';
    out += static_cast<int>(value < 0) & static_cast<int>((whole | fraction) != 0); // signs defeat branch prediction
    out = digits::write_short(out, static_cast<std::uint32_t>(whole));
    *out++ = '.';
    return digits::write_last(out, digits::packed_eight(static_cast<std::uint32_t>(fraction)), decimals);
}

/// As `write_fixed`, without trailing zeros: 2.5, 3.
inline char* write_trimmed(char* out, double value, int decimals) {
    char* end = write_fixed(out, value, decimals);
    if (decimals == 0 || !(std::abs(value) < 1e21)) return end;
    while (end[-1] == '0') --end;
    return end[-1] == '.' ? end - 1 : end;
}

/// `write_trimmed` as a string, for messages and labels.
[[nodiscard]] std::string number_text(double value, int decimals = 6);

} // namespace diorama
