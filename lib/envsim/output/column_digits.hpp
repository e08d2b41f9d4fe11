#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

namespace diorama::envsim {

/// The text of a whole column of numbers, as `write_fixed` gives it. Working out all the digits in one loop lets the
/// processor do eight numbers at a time, and they are the main cost of a long trace.
class ColumnDigits {
public:
    static constexpr std::size_t most_rows = 64; ///< The digits of all columns then stay in the nearest cache.

    /// False unless there are 1 to 7 decimals, and every value is a number below a million.
    [[nodiscard]] bool assign(std::span<const double> values, int decimals);

    /// May scribble on `number_room` bytes.
    char* write(char* out, std::size_t row) const {
        const std::size_t shape = shapes_[row];
        const std::size_t whole_digits = shape >> 1;
        const std::size_t size = whole_digits + fraction_size_;
        *out = '-';
        out += shape & 1;
        std::memcpy(out, reinterpret_cast<const char*>(texts_.data()) + 16 * row + 8 - whole_digits, 16);
        out[whole_digits] = '.';
        return out + size;
    }

private:
    /// Sixteen digits for each number, of which the ninth stands for the point. The last is copied with what follows
    /// it.
    std::array<std::uint16_t, 8 * (most_rows + 1)> texts_{};
    std::array<std::uint32_t, most_rows>
        shapes_{}; ///< Twice the number of digits before the point, and 1 for a minus sign.
    std::size_t fraction_size_ = 0;
};

} // namespace diorama::envsim
