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

void Poses::add(const Vec3& position, bool valid, std::int64_t ticks, int power_of_ten) {
    const bool is_finite = std::isfinite(position.x + position.y + position.z);
    list.push_back({.position = is_finite ? position : Vec3(missing), .valid = valid && is_finite});
    set_ticks(list.back(), ticks, power_of_ten);
}

void Poses::set_ticks(Pose& pose, std::int64_t ticks, int power_of_ten) {
    const auto one = static_cast<std::int64_t>(digits::powers_of_ten.at(static_cast<std::size_t>(-power_of_ten)));
    const std::int64_t whole = ticks / one;
    const std::int64_t fraction = ticks % one;
    pose.time_begin = static_cast<std::uint32_t>(time_texts.size());
    if (ticks < 0 && whole == 0) time_texts.put('-');
    time_texts.integer(whole);
    if (power_of_ten < 0) {
        // A leading 1 keeps the fraction's zeros, and then makes way for the point.
        char* const point = time_texts.room(number_room);
        time_texts.advance_to(write_integer(point, one + std::abs(fraction)));
        *point = '.';
    }
    pose.time_end = static_cast<std::uint32_t>(time_texts.size());
    pose.seconds = static_cast<double>(whole) + static_cast<double>(fraction) / static_cast<double>(one);
}

void Poses::set_seconds(Pose& pose, double seconds) {
    constexpr double calendar_s = 1e6; // from here on a double has no nanoseconds
    std::array<char, number_room> text{};
    char* const end = write_trimmed(text.data(), seconds, std::abs(seconds) < calendar_s ? 9 : 6);
    static_cast<void>(set_time(pose, {text.data(), end}));
}

void Poses::set_unix_time(Pose& pose, std::int64_t nanoseconds) {
    int power_of_ten = -9;
    for (; power_of_ten < 0 && nanoseconds % 1000 == 0; power_of_ten += 3) nanoseconds /= 1000;
    set_ticks(pose, nanoseconds, power_of_ten);
}

void Poses::clear() {
    list.clear();
    motion.clear();
    time_texts.clear();
    warnings.clear();
}

std::string point_text(const Vec3& point, int decimals) {
    return number_text(point.x, decimals) + ',' + number_text(point.y, decimals) + ',' + number_text(point.z, decimals);
}

} // namespace diorama::envsim
