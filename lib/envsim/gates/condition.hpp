#pragma once

#include "envsim/columns.hpp"

namespace diorama::envsim {

enum class Comparison { less, less_or_equal, greater, greater_or_equal, equal, not_equal };

/// One `--fail-if`, as typed.
struct Condition {
    std::string text;
    std::string column;
    Comparison comparison = Comparison::less;
    std::string value;
    double duration_s = 0; ///< For how long it must hold without a break.
};

/// Parses `COLUMN<VALUE`, with <, <=, >, >=, == (or =) or !=, and perhaps `for 3s` after it. Throws Error.
[[nodiscard]] Condition parse_condition(std::string_view text);

/// A condition that has found its column.
class Test {
public:
    /// Throws Error for a condition that could never hold: an unknown column or name, a word for a number.
    Test(Condition condition, const Columns& columns);

    /// An empty cell fails too.
    [[nodiscard]] bool fails(double value) const;

    /// Higher for a value that is further past the limit.
    [[nodiscard]] double severity(double value) const;

    [[nodiscard]] const Condition& condition() const { return condition_; }
    [[nodiscard]] const Column& column() const { return column_; }
    [[nodiscard]] double limit() const { return limit_; }

private:
    Condition condition_;
    Column column_;
    double limit_ = 0;
};

} // namespace diorama::envsim
