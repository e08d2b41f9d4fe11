#include "envsim/trace/poses.hpp"

#include "base/text/parse_number.hpp"

#include <algorithm>

namespace diorama::envsim {
namespace {

/// Bounds the zeros that an exponent can ask for, and the digits of a time.
constexpr int largest_exponent = 40;
constexpr std::size_t longest_number = 64;

/// Whether a number that parses is already as CSV and JSON want it. Most are, and are only copied.
bool is_plain_decimal(std::string_view number) {
    const bool leading_zero = number.size() > 1 && number[0] == '0' && number[1] != '.';
    const auto is_digit_or_point = [](char letter) { return letter >= '.' && letter <= '9'; };
    return !leading_zero && number.front() != '.' && number.back() != '.' &&
           std::ranges::all_of(number, is_digit_or_point);
}

/// Writes a number that parses, with its decimal point moved `shift` places to the right.
bool put_shifted(TextBuffer& out, std::string_view number, int shift) {
    const bool negative = number.starts_with('-');
    if (negative || number.starts_with('+')) number.remove_prefix(1);
    std::array<char, longest_number> kept{};
    std::size_t count = 0;
    std::optional<std::size_t> whole_digits;
    for (; !number.empty() && number.front() != 'e' && number.front() != 'E'; number.remove_prefix(1)) {
        if (number.front() == '.')
            whole_digits = count;
        else
            kept[count++] = number.front();
    }
    const std::optional<int> exponent = number.empty() ? 0 : parse_number<int>(number.substr(1));
    if (!exponent || *exponent > largest_exponent || *exponent < -largest_exponent) return false;

    const std::string_view digits(kept.data(), count);
    const int size = static_cast<int>(count);
    const int point = static_cast<int>(whole_digits.value_or(count)) + *exponent + shift;
    const std::size_t first_nonzero = digits.find_first_not_of('0');
    const std::size_t cut = static_cast<std::size_t>(std::clamp(point, 0, size));
    if (negative && first_nonzero != std::string_view::npos) out.put('-');
    if (first_nonzero < cut) {
        out.put(digits.substr(first_nonzero, cut - first_nonzero));
        for (int place = size; place < point; ++place) out.put('0');
    } else {
        out.put('0');
    }
    if (point < size) out.put('.');
    for (int place = point; place < 0; ++place) out.put('0');
    out.put(digits.substr(cut));
    return true;
}

} // namespace

bool Poses::set_time(Pose& pose, std::string_view number, int power_of_ten) {
    std::string_view rest = number;
    const double value = take_number(rest).value_or(missing);
    if (std::isnan(value) || !rest.empty() || number.size() > longest_number) return false;
    pose.time_begin = static_cast<std::uint32_t>(time_texts.size());
    if (power_of_ten == 0 && is_plain_decimal(number))
        time_texts.put(number);
    else if (!put_shifted(time_texts, number, power_of_ten))
        return false;
    pose.time_end = static_cast<std::uint32_t>(time_texts.size());
    pose.seconds = value / static_cast<double>(digits::powers_of_ten.at(static_cast<std::size_t>(-power_of_ten)));
    return true;
}

void Poses::clear() {
    list.clear();
    motion.clear();
    time_texts.clear();
    warnings.clear();
}

std::string point_text(const Vec3& point) {
    return number_text(point.x) + ',' + number_text(point.y) + ',' + number_text(point.z);
}

} // namespace diorama::envsim
