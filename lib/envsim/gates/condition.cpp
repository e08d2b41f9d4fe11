#include "envsim/gates/condition.hpp"

#include "base/error.hpp"
#include "base/text/number_text.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "formats/table/csv_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {
namespace {

/// Values this close count as equal, so that 2 - 1.7 is not above 0.3.
constexpr double rounding = 1e-9;

/// Longer signs first, since `<` begins `<=`.
constexpr std::array<std::pair<std::string_view, Comparison>, 7> signs{{{"<=", Comparison::less_or_equal},
                                                                        {">=", Comparison::greater_or_equal},
                                                                        {"==", Comparison::equal},
                                                                        {"!=", Comparison::not_equal},
                                                                        {"<", Comparison::less},
                                                                        {">", Comparison::greater},
                                                                        {"=", Comparison::equal}}};

/// Takes `for 3s` or `for 500 ms` from the end of a value. A name may have the word in it, but no number after it.
double take_duration(std::string_view& value) {
    const std::size_t word = value.rfind(" for ");
    if (word == std::string_view::npos) return 0;
    std::string_view rest = trim(value.substr(word + 5));
    const std::optional<double> number = take_number(rest);
    const std::optional<int> power = trim(rest).empty() ? 0 : power_of_ten_seconds(trim(rest));
    if (!number) return 0;
    if (!power || *number < 0) throw Error(in_quotes(value.substr(word + 1)) + " is no duration", "write 'for 3s'");
    value = trim(value.substr(0, word));
    return *number / static_cast<double>(digits::powers_of_ten.at(static_cast<std::size_t>(-*power)));
}

} // namespace

Condition parse_condition(std::string_view text) {
    const std::size_t at = std::min(text.find_first_of("<>=!"), text.size());
    for (const auto& [sign, comparison] : signs) {
        if (!text.substr(at).starts_with(sign)) continue;
        const std::string_view column = trim(text.substr(0, at));
        std::string_view value = trim(text.substr(at + sign.size()));
        const double duration_s = take_duration(value);
        if (!column.empty() && !value.empty())
            return {std::string(trim(text)), std::string(column), comparison, std::string(value), duration_s};
        break;
    }
    throw Error(in_quotes(text) + " is no condition", "write, in quotes, one such as 'boundary_distance<0.5'");
}

Test::Test(Condition condition, const Columns& columns)
    : condition_(std::move(condition)), column_(columns.named(condition_.column)) {
    const std::string& value = condition_.value;
    if (column_.kind == Column::Kind::name) {
        if (condition_.comparison != Comparison::equal && condition_.comparison != Comparison::not_equal)
            throw Error(column_.name + " holds names, which have no order", "use == or !=");
        if (std::ranges::count(column_.names, value) == 0)
            throw Error(fmt::format("no {} in the scene is {}", column_.name, in_quotes(value)), "check the spelling");
    } else if (const std::optional<double> number = parse_number(value)) {
        limit_ = *number;
    } else if (column_.slot == slot::valid && (value == "true" || value == "false")) {
        limit_ = value == "true" ? 1 : 0;
    } else {
        throw Error(in_quotes(value) + " is not a number", "compare " + column_.name + " with one, without a unit");
    }
}

bool Test::fails(double value) const {
    if (std::isnan(value)) return true;
    const double excess = column_.kind == Column::Kind::name
                              ? column_.names[static_cast<std::size_t>(value)].compare(condition_.value)
                              : value - limit_;
    switch (condition_.comparison) {
    case Comparison::less: return excess < -rounding;
    case Comparison::less_or_equal: return excess <= rounding;
    case Comparison::greater: return excess > rounding;
    case Comparison::greater_or_equal: return excess >= -rounding;
    case Comparison::equal: return std::abs(excess) <= rounding;
    default: return std::abs(excess) > rounding;
    }
}

double Test::severity(double value) const {
    if (std::isnan(value)) return -std::numeric_limits<double>::infinity();
    return column_.kind == Column::Kind::name ? 0 : std::abs(value - limit_);
}

} // namespace diorama::envsim
