#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace diorama::envsim {

/// The text of a whole column of numbers, as `write_fixed` gives it. Working out all the digits in one loop lets the
/// processor do eight numbers at a time, and they are the main cost of a long trace.
class ColumnDigits {
public:
    /// False unless there are 1 to 7 decimals, and every value is a number below a million.
    [[nodiscard]] bool assign(std::span<const double> values, int decimals);

    /// May scribble on `number_room` bytes.
    char* write(char* out, std::size_t row) const {
        const std::uint32_t whole_digits = shapes_[row] >> 1;
        *out = '-';
        out += shapes_[row] & 1;
        std::memcpy(out, reinterpret_cast<const char*>(texts_.data()) + 16 * row + 8 - whole_digits, 16);
        return out + whole_digits + fraction_size_;
    }

private:
    std::vector<std::uint32_t> texts_;  ///< Four for each number: eight digits, the point, and seven more.
    std::vector<std::uint32_t> shapes_; ///< Twice the number of digits before the point, and 1 for a minus sign.
    std::size_t fraction_size_ = 0;
};

} // namespace diorama::envsim
