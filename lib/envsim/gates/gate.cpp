#include "envsim/gates/gate.hpp"

#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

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

} // namespace

Condition parse_condition(std::string_view text) {
    const std::size_t at = std::min(text.find_first_of("<>=!"), text.size());
    for (const auto& [sign, comparison] : signs) {
        if (!text.substr(at).starts_with(sign)) continue;
        const std::string_view column = trim(text.substr(0, at));
        const std::string_view value = trim(text.substr(at + sign.size()));
        if (!column.empty() && !value.empty())
            return {std::string(trim(text)), std::string(column), comparison, std::string(value)};
        break;
    }
    throw Error(in_quotes(text) + " is no condition", "write, in quotes, one such as 'boundary_distance<0.5'");
}

Gate::Gate(Condition condition, const Columns& columns)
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

bool Gate::fails(double value) const {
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

void Gate::test(const Poses& poses, const Table& table) {
    const std::span<const double> values = table[column_.slot];
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Pose& pose = poses.list[row];
        // A speed takes two poses, so the first has none to test.
        if (column_.slot == slot::airspeed && pose.number == 0) continue;
        ++tested_;
        if (fails(values[row]) && failed_++ == 0) first_ = {pose, std::string(poses.time_text(pose)), values[row]};
    }
}

std::string Gate::shown(double value) const {
    if (std::isnan(value)) return "empty";
    if (column_.kind == Column::Kind::name) return in_quotes(column_.names[static_cast<std::size_t>(value)]);
    return number_text(value);
}

void pass_or_throw(std::span<const Gate> gates, const std::string& trace_name) {
    const Gate* earliest = nullptr;
    const Offence* offence = nullptr;
    for (const Gate& gate : gates) {
        if (gate.tested() == 0)
            throw Error(Place{.file = trace_name}, "it has too few poses to test " + in_quotes(gate.condition().text));
        const std::optional<Offence>& first = gate.first_offence();
        if (!first || (offence != nullptr && offence->pose.number <= first->pose.number)) continue;
        earliest = &gate;
        offence = &*first;
    }
    if (offence == nullptr) return;
    throw Error::negative(fmt::format("{} is {} at t={}, position {}, which fails --fail-if {} ({} of {} poses do)",
                                      earliest->column().name, earliest->shown(offence->value), offence->time,
                                      offence->pose.located() ? point_text(offence->pose.position) : "unknown",
                                      in_quotes(earliest->condition().text), earliest->failed(), earliest->tested()))
        .at({.file = trace_name, .line = offence->pose.line});
}

} // namespace diorama::envsim
