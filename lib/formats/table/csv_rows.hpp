#pragma once

// The lower half of the reader of tables: text to rows of cells, and cells to numbers.

#include <cmath>
#include <cstddef>
#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

struct CsvDialect {
    char separator = ',';        ///< A blank stands for any run of blanks and tabs.
    char decimal_mark = '\0';    ///< '.' or ',', once a number has shown which.
    bool has_row_labels = false; ///< Whether each row starts with a label that is no cell, as pandas writes it.
};

/// Whether the line starts with `#`, but not with a failed formula such as #N/A, whose row must not vanish.
[[nodiscard]] bool is_csv_comment(std::string_view line);

/// Walks over the rows of a text, skipping empty rows and `#` comments.
class CsvRows {
public:
    /// `source` names the file in errors. Both views must outlive the walk.
    CsvRows(std::string_view text, CsvDialect dialect, std::string_view source, std::size_t first_line = 1);

    /// Moves to the next row; false at the end. Throws Error for a quote that is never closed.
    bool next();

    /// The cells without their quotes and surrounding blanks, valid until next().
    [[nodiscard]] std::span<const std::string_view> cells() const {
        return std::span(cells_).subspan(dialect_.has_row_labels ? 1 : 0);
    }
    [[nodiscard]] std::size_t line() const { return line_; }
    /// Where the row begins in the text.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    /// False for a last row without a line end.
    [[nodiscard]] bool terminated() const { return terminated_; }

private:
    void split_row();
    /// Returns where the cell ends.
    std::size_t add_quoted_cell(std::size_t open);
    void end_line_at(std::size_t end);

    std::string_view text_;
    CsvDialect dialect_;
    std::string_view source_;
    std::vector<std::string_view> cells_;
    std::forward_list<std::string> unquoted_;
    std::size_t position_ = 0;
    std::size_t offset_ = 0;
    std::size_t line_ = 0;
    std::size_t next_line_;
    bool terminated_ = true;
};

/// How much of `text`, which starts at a row, is whole rows: all of it unless it ends inside a quoted cell.
[[nodiscard]] std::size_t whole_csv_rows(std::string_view text, CsvDialect dialect);

/// A cell's number as a program would write it: with a decimal point, and without marks between the thousands.
/// Empty when the cell's mark could be either ("1,234" in a table that has decimal points).
[[nodiscard]] std::optional<std::string> plain_number_text(std::string_view cell, CsvDialect dialect);

/// The finite number in a cell, or else NaN: in a hot loop, an optional costs as much as the parsing.
[[nodiscard]] double csv_number_or_nan(std::string_view cell, CsvDialect dialect);

[[nodiscard]] inline std::optional<double> csv_number(std::string_view cell, CsvDialect dialect) {
    const double number = csv_number_or_nan(cell, dialect);
    return std::isnan(number) ? std::nullopt : std::optional(number);
}

/// Whether the cell is a number with one mark that could part either its decimals or its thousands, as in "1.050".
[[nodiscard]] bool has_doubtful_mark(std::string_view cell);

/// The decimal mark that these cells show beyond doubt, or else '\0'.
[[nodiscard]] char decimal_mark_of(std::span<const std::string_view> cells);

/// Throws the Error that says why csv_number() found none. `what` names the column.
[[noreturn]] void refuse_csv_number(std::string_view cell, CsvDialect dialect, std::string_view what,
                                    std::string_view source, std::size_t line);

} // namespace diorama
