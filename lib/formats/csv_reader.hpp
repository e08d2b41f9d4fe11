#pragma once

// The one reader of tables, as programs write them and as people and spreadsheets save them: commas, semicolons,
// tabs or blanks between cells, quotes, decimal commas, titles, comments, empty rows, and headings with units.
// Small tables are read whole with read_csv_table(); streams with find_csv_start() and CsvRows.

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

struct CsvDialect {
    char separator = ',';     ///< A blank stands for any run of blanks and tabs.
    char decimal_mark = '\0'; ///< '.' or ',', once a number has shown which.
};

/// A column's heading: "X [m]", "x (m)", "x/m" and "# x_m" all have the name "x" and the unit "m".
struct CsvHeading {
    std::string text; ///< As written, for messages.
    std::string name; ///< Lower case, with underscores for blanks.
    std::string unit; ///< Lower case; empty when none is given.
};

/// What stands above the data, and how the data is laid out.
struct CsvHeader {
    CsvDialect dialect;
    std::vector<CsvHeading> headings; ///< Empty when the table has none.
    std::size_t line = 0;             ///< Of the headings, or else of the first row.

    /// The column that has the earliest of these names.
    [[nodiscard]] std::optional<std::size_t> find(std::initializer_list<std::string_view> names) const;
};

/// The size of a heading's unit: "cm" is 0.01 m and "ms" is 10^-3 s. Empty for any other kind of unit, or for none.
[[nodiscard]] std::optional<double> metres_per(std::string_view unit);
[[nodiscard]] std::optional<int> power_of_ten_seconds(std::string_view unit);

/// Walks over the rows of a text, skipping empty rows and `#` comments. Lines end with LF, CRLF or CR.
class CsvRows {
public:
    /// `source` names the file in errors. Both views must outlive the walk.
    CsvRows(std::string_view text, CsvDialect dialect, std::string_view source, std::size_t first_line = 1);

    /// Moves to the next row; false at the end. Throws Error for a quote that is never closed.
    bool next();

    /// The cells without their quotes and surrounding blanks, valid until next().
    [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }
    [[nodiscard]] std::size_t line() const { return line_; }
    /// Where the row begins in the text.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    /// False for a last row without a line end.
    [[nodiscard]] bool terminated() const { return terminated_; }

private:
    void split_row();
    std::string_view take_quoted_cell();

    std::string_view text_;
    CsvDialect dialect_;
    std::string_view source_;
    std::vector<std::string_view> cells_;
    std::string unquoted_;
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

/// The finite number in a cell, if it holds one.
[[nodiscard]] std::optional<double> csv_number(std::string_view cell, CsvDialect dialect);

/// Throws the Error that says why csv_number() found none. `what` names the column.
[[noreturn]] void refuse_csv_number(std::string_view cell, CsvDialect dialect, std::string_view what,
                                    std::string_view source, std::size_t line);

struct CsvStart {
    CsvHeader header;
    std::size_t offset = 0; ///< Of the first row of data in the text,
    std::size_t line = 0;   ///< and its line.
};

/// Finds the first row of data and the headings above it, looking no further than that row; empty if `text` ends
/// first. Headings are the row that `is_wanted` accepts, or else a full row of words right above rows of numbers.
[[nodiscard]] std::optional<CsvStart> find_csv_start(std::string_view text, std::string_view source,
                                                     const std::function<bool(const CsvHeader&)>& is_wanted);

/// A whole table in memory.
struct CsvTable {
    struct Row {
        std::vector<std::string> cells;
        std::size_t line = 0;
    };

    std::string source;
    CsvHeader header;
    std::vector<Row> rows; ///< At least one.

    /// True when the row is too short for the column, or the cell is empty.
    [[nodiscard]] bool is_blank(std::size_t row, std::size_t column) const;
    /// Throws Error, with the line and the heading, unless the cell holds a finite number. No unit is applied.
    [[nodiscard]] double number(std::size_t row, std::size_t column) const;
};

/// Reads a table of points: one whose headings, if it has any, should include `x`. Others are returned as well, for
/// the caller to judge. Throws Error when there is no row of data, or a row has more cells than the first line.
[[nodiscard]] CsvTable read_csv_table(std::string_view text, std::string_view source);

} // namespace diorama
