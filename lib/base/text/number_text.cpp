#include "base/text/number_text.hpp"

#include <algorithm>
#include <charconv>

namespace diorama {
namespace digits {

constexpr std::array<std::uint32_t, 10'000> packed_fours = [] {
    std::array<std::uint32_t, 10'000> table{};
    for (std::uint32_t i = 0; i < table.size(); ++i)
        table[i] = i / 1000 | i / 100 % 10 << 8 | i / 10 % 10 << 16 | i % 10 << 24;
    return table;
}();

char* write_any_integer(char* out, std::int64_t value) {
    return std::to_chars(out, out + number_room, value).ptr;
}

char* write_any_fixed(char* out, double value, int decimals) {
    if (!(std::abs(value) < 1e21)) return std::to_chars(out, out + number_room, value).ptr;
    char* const end = std::to_chars(out, out + number_room, value, std::chars_format::fixed, decimals).ptr;
    const bool minus_zero = *out == '-' && std::none_of(out, end, [](char digit) { return digit > '0'; });
    return minus_zero ? std::shift_left(out, end, 1) : end;
}

} // namespace digits

std::string number_text(double value, int decimals) {
    std::array<char, number_room> text{};
    return {text.data(), write_trimmed(text.data(), value, decimals)};
}

} // namespace diorama
