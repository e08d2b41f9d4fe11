#include "envsim/output/column_digits.hpp"

#include "base/dispatch.hpp"
#include "base/text/number_text.hpp"

namespace diorama::envsim {
namespace {

constexpr int most_column_decimals = 7;

// Each step has a short loop of its own, on the narrowest numbers that it can use. The compiler turns those into
// vector code far better than one long loop.

DIORAMA_FOR_EACH_PROCESSOR
bool are_small(std::span<const double> values) {
    std::size_t small = 0;
    for (const double value : values) small += std::abs(value) < 999'999 ? 1 : 0;
    return small == values.size();
}

/// Two parts for each value: the digits before the point, and seven decimals.
DIORAMA_FOR_EACH_PROCESSOR
void split_at_point(std::span<const double> values, int decimals, std::uint32_t* __restrict parts,
                    std::uint32_t* __restrict shapes) {
    const auto one = static_cast<std::int32_t>(digits::powers_of_ten[static_cast<std::size_t>(decimals)]);
    const auto padding =
        static_cast<std::int32_t>(digits::powers_of_ten[static_cast<std::size_t>(most_column_decimals - decimals)]);
    constexpr double rounder = 0x1.8p52; // a sum of this size has no fraction
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto truncated = static_cast<std::int32_t>(values[i]);
        const auto rounded = static_cast<std::int32_t>((values[i] - truncated) * one + rounder - rounder);
        const bool carries = std::abs(rounded) == one;
        const std::int32_t whole = std::abs(truncated) + (carries ? 1 : 0);
        parts[2 * i] = static_cast<std::uint32_t>(whole);
        parts[2 * i + 1] = static_cast<std::uint32_t>((carries ? 0 : std::abs(rounded)) * padding);
        const auto reaches = [&](std::int32_t power) { return static_cast<std::uint32_t>(whole >= power); };
        const std::uint32_t whole_digits =
            1 + reaches(10) + reaches(100) + reaches(1000) + reaches(10'000) + reaches(100'000);
        shapes[i] = 2 * whole_digits + (static_cast<std::uint32_t>(truncated | rounded) >> 31);
    }
}

/// Eight digits for each part, two in each item of `texts`.
DIORAMA_FOR_EACH_PROCESSOR
void format_parts(std::span<const std::uint32_t> parts, std::uint16_t* __restrict texts) {
    std::array<std::uint16_t, 4 * ColumnDigits::most_rows> fours;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::uint32_t high = parts[i] / 10'000;
        const std::uint32_t both = high | (parts[i] - 10'000 * high) << 16;
        std::memcpy(&fours[2 * i], &both, sizeof both);
    }
    for (std::size_t i = 0; i < 2 * parts.size(); ++i) {
        const auto high = static_cast<std::uint16_t>(fours[i] / 100);
        texts[2 * i] = high;
        texts[2 * i + 1] = static_cast<std::uint16_t>(fours[i] - 100 * high);
    }
    for (std::size_t i = 0; i < 4 * parts.size(); ++i) {
        // The tens in the low byte, and what they leave in the high one.
        const auto tens = static_cast<std::uint16_t>(texts[i] / 10);
        texts[i] = static_cast<std::uint16_t>(256 * texts[i] - (10 * 256 - 1) * tens + 0x3030);
    }
}

} // namespace

bool ColumnDigits::assign(std::span<const double> values, int decimals) {
    if (decimals < 1 || decimals > most_column_decimals || !are_small(values)) return false;
    fraction_size_ = static_cast<std::size_t>(decimals) + 1;
    std::array<std::uint32_t, 2 * most_rows> parts;
    split_at_point(values, decimals, parts.data(), shapes_.data());
    format_parts(std::span(parts).first(2 * values.size()), texts_.data());
    return true;
}

} // namespace diorama::envsim
