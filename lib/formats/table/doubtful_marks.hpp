#pragma once

#include "formats/table/csv_rows.hpp"

namespace diorama {

/// Watches a table for numbers such as "1.050", which are read as decimals but may be thousands.
/// Nothing is in doubt where commas part the cells, or once any number shows the decimal mark.
class DoubtfulMarks {
public:
    explicit DoubtfulMarks(CsvDialect dialect)
        : is_settled_(dialect.separator == ',' || dialect.decimal_mark != '\0') {}

    /// Once it is, further rows need not be added.
    [[nodiscard]] bool is_settled() const { return is_settled_; }

    void add_row(std::span<const std::string_view> cells, std::size_t line);

    /// Call it after the last row. Throws Error where a column also has whole hundreds, as in 950, 1.000, 1.050: those
    /// are likely thousands. Any other doubt is returned as a warning.
    [[nodiscard]] std::optional<std::string> conclude(std::string_view source) const;

private:
    struct Column {
        std::string doubtful_cell;
        std::size_t line = 0;
        bool has_whole_hundreds = false;
    };

    bool is_settled_;
    std::vector<Column> columns_;
};

} // namespace diorama
