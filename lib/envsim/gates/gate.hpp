#pragma once

#include "base/error.hpp"
#include "envsim/columns.hpp"
#include "envsim/trace/poses.hpp"

namespace diorama::envsim {

enum class Comparison { less, less_or_equal, greater, greater_or_equal, equal, not_equal };

/// One `--fail-if`, as typed.
struct Condition {
    std::string text;
    std::string column;
    Comparison comparison = Comparison::less;
    std::string value;
};

/// Parses `COLUMN<VALUE`, with <, <=, >, >=, == (or =) or !=. Throws Error.
[[nodiscard]] Condition parse_condition(std::string_view text);

/// The first pose at which a condition held, or its cell was empty.
struct Offence {
    Pose pose;
    std::string time;
    double value = missing;
};

/// Tests a condition at every pose. It takes the batches of a trace in order.
class Gate {
public:
    /// Throws Error for a condition that could never hold: an unknown column or name, a word for a number.
    Gate(Condition condition, const Columns& columns);

    void test(const Poses& poses, const Table& table);

    [[nodiscard]] const Condition& condition() const { return condition_; }
    [[nodiscard]] const Column& column() const { return column_; }
    [[nodiscard]] double limit() const { return limit_; }
    [[nodiscard]] std::uint64_t tested() const { return tested_; }
    [[nodiscard]] std::uint64_t failed() const { return failed_; }
    [[nodiscard]] const std::optional<Offence>& first_offence() const { return first_; }

    /// A cell of the column as a message shows it.
    [[nodiscard]] std::string shown(double value) const;

private:
    [[nodiscard]] bool fails(double value) const;

    Condition condition_;
    Column column_;
    double limit_ = 0;
    std::uint64_t tested_ = 0;
    std::uint64_t failed_ = 0;
    std::optional<Offence> first_;
};

/// Throws `Error::negative`, naming the first offending pose, unless all gates passed.
void pass_or_throw(std::span<const Gate> gates, const std::string& trace_name);

} // namespace diorama::envsim
