#include "envsim/trace/text/plain_rows.hpp"

namespace diorama::envsim {
namespace {

/// Reads a number such as `-12.5`, and the `end` that must follow it. Missing for anything else.
/// The text goes on to a line end. Up to 15 digits and their power of ten are exact, so the quotient is correctly
/// rounded.
inline double take_plain_decimal(const char*& at, char end) {
    const bool is_negative = *at == '-';
    const char* const first = at += is_negative ? 1 : 0;
    std::uint64_t whole = 0;
    const auto take_digits = [&] {
        for (unsigned digit = 0; (digit = static_cast<unsigned char>(*at) - unsigned{'0'}) < 10; ++at)
            whole = 10 * whole + digit;
    };
    take_digits();
    const char* const point = at;
    const bool has_point = *at == '.';
    at += has_point ? 1 : 0;
    take_digits();
    const std::ptrdiff_t decimals = has_point ? at - point - 1 : 0;
    constexpr std::ptrdiff_t exact_digits = 15;
    if (*at != end || point == first || (has_point && decimals == 0) || point - first + decimals > exact_digits)
        return missing;
    ++at;
    const auto one = static_cast<std::int64_t>(digits::powers_of_ten[static_cast<std::size_t>(decimals)]);
    return static_cast<double>(static_cast<std::int64_t>(whole)) / static_cast<double>(is_negative ? -one : one);
}

} // namespace

bool may_have_plain_rows(const TableLayout& layout, CsvDialect dialect, std::size_t width) {
    const std::size_t x = layout.time ? 1 : 0;
    const bool has_plain_times = !layout.time || (layout.time->column == 0 && layout.time->power_of_ten == 0 &&
                                                  layout.time->spelling == TimeColumns::Spelling::number);
    return has_plain_times && width == x + 3 && layout.position == std::array{x, x + 1, x + 2} &&
           layout.scale == Vec3(1) && layout.facts.coordinates == Coordinates::metres && dialect.decimal_mark != ',' &&
           !dialect.has_row_labels;
}

std::size_t take_plain_rows(std::string_view& text, std::size_t line, char separator, bool has_times, Poses& poses) {
    const char* row = text.data();
    const char* const end = row + (text.rfind('\n') + 1);
    constexpr std::size_t longest_time = 16;
    for (const char* at = row; end - row >= static_cast<std::ptrdiff_t>(longest_time); row = at, ++line) {
        const double seconds = has_times ? take_plain_decimal(at, separator) : 0;
        const std::size_t time_size = has_times ? static_cast<std::size_t>(at - row - 1) : 0;
        // A time with a sign or a leading zero is spelt anew.
        if (std::isnan(seconds) || (has_times && (row[0] == '-' || (row[0] == '0' && time_size > 1 && row[1] != '.'))))
            break;
        const double x = take_plain_decimal(at, separator);
        const double y = std::isnan(x) ? missing : take_plain_decimal(at, separator);
        const double z = std::isnan(y) ? missing : take_plain_decimal(at, '\n');
        if (std::isnan(z)) break;
        const auto time_begin = static_cast<std::uint32_t>(poses.time_texts.size());
        char* const time = poses.time_texts.room(longest_time);
        std::memcpy(time, row, longest_time);
        poses.time_texts.advance_to(time + time_size);
        Pose& pose = poses.list.emplace_back();
        pose.position = {x, y, z};
        pose.seconds = seconds;
        pose.line = line;
        pose.time_begin = time_begin;
        pose.time_end = time_begin + static_cast<std::uint32_t>(time_size);
    }
    text.remove_prefix(static_cast<std::size_t>(row - text.data()));
    return line;
}

} // namespace diorama::envsim
