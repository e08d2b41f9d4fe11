#include "envsim/output/column_digits.hpp"

#include "base/dispatch.hpp"
#include "base/text/number_text.hpp"

namespace diorama::envsim {
namespace {

constexpr int most_column_decimals = 7;

/// The four digits of 0 to 9999, the first in the low byte. The products stand for divisions by 100 and by 10.
inline std::uint32_t four_digits(std::uint32_t value) {
    const std::uint32_t hundreds = value * 5243 >> 19;
    const std::uint32_t pairs = hundreds | (value - 100 * hundreds) << 16;
    const std::uint32_t tens = pairs * 103 >> 10 & 0x000F000F;
    return tens | (pairs - 10 * tens) << 8 | 0x30303030;
}

/// 1 or 0. A comparison may become a branch, which would keep a loop from using vectors.
inline std::int32_t is_at_least(std::int32_t value, std::int32_t least) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(least - 1 - value) >> 31);
}

DIORAMA_FOR_EACH_PROCESSOR
bool are_small(std::span<const double> values) {
    std::size_t small = 0;
    for (const double value : values) small += std::abs(value) < 999'999 ? 1 : 0;
    return small == values.size();
}

DIORAMA_FOR_EACH_PROCESSOR
void spell_column(const double* __restrict values, std::size_t count, int decimals, std::uint32_t* __restrict texts,
                  std::uint32_t* __restrict shapes) {
    const auto one = static_cast<std::int32_t>(digits::powers_of_ten[static_cast<std::size_t>(decimals)]);
    const auto padding =
        static_cast<std::uint32_t>(digits::powers_of_ten[static_cast<std::size_t>(most_column_decimals - decimals)]);
    constexpr double rounder = 0x1p52; // a sum of this size has no fraction
    for (std::size_t i = 0; i < count; ++i) {
        const double size = std::abs(values[i]);
        const auto truncated = static_cast<std::int32_t>(size);
        const auto rounded = static_cast<std::int32_t>((size - truncated) * one + rounder - rounder);
        const std::int32_t carry = is_at_least(rounded, one);
        const auto whole = static_cast<std::uint32_t>(truncated + carry);
        const auto fraction = static_cast<std::uint32_t>(rounded - carry * one) * padding;
        texts[4 * i] = four_digits(whole / 10'000);
        texts[4 * i + 1] = four_digits(whole % 10'000);
        texts[4 * i + 2] = four_digits(fraction / 10'000) - ('0' - '.');
        texts[4 * i + 3] = four_digits(fraction % 10'000);
        const auto reaches = [&](std::int32_t power) { return is_at_least(truncated + carry, power); };
        const std::int32_t whole_digits =
            1 + reaches(10) + reaches(100) + reaches(1000) + reaches(10'000) + reaches(100'000);
        const auto is_negative = is_at_least(0, static_cast<std::int32_t>(std::copysign(1.0, values[i])));
        shapes[i] = static_cast<std::uint32_t>(2 * whole_digits + (is_negative & is_at_least(truncated | rounded, 1)));
    }
}

} // namespace

bool ColumnDigits::assign(std::span<const double> values, int decimals) {
    if (decimals < 1 || decimals > most_column_decimals || !are_small(values)) return false;
    if (shapes_.size() <= values.size()) {
        texts_.resize(4 * (values.size() + 1)); // the last number is copied with what follows it
        shapes_.resize(values.size() + 1);
    }
    fraction_size_ = static_cast<std::size_t>(decimals) + 1;
    spell_column(values.data(), values.size(), decimals, texts_.data(), shapes_.data());
    return true;
}

} // namespace diorama::envsim
