#include "formats/table/doubtful_marks.hpp"

#include "base/error.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

namespace diorama {

void DoubtfulMarks::add_row(std::span<const std::string_view> cells, std::size_t line) {
    is_settled_ = is_settled_ || decimal_mark_of(cells) != '\0';
    if (is_settled_) return;
    columns_.resize(std::max(columns_.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        Column& column = columns_[i];
        const int whole = std::abs(parse_number<std::int16_t>(cells[i]).value_or(0));
        if (whole >= 100 && whole < 1000) column.has_whole_hundreds = true;
        if (column.line == 0 && has_doubtful_mark(cells[i]))
            column = {std::string(cells[i]), line, column.has_whole_hundreds};
    }
}

std::optional<std::string> DoubtfulMarks::conclude(std::string_view source) const {
    if (is_settled_) return std::nullopt;
    const std::string remedy = "save the table with no marks between the thousands";
    std::optional<std::string> warning;
    for (const Column& column : columns_) {
        if (column.line == 0) continue;
        const Place place{.file = std::string(source), .line = column.line};
        const std::string cell = in_quotes(column.doubtful_cell);
        if (column.has_whole_hundreds)
            throw Error(place, cell + " could be a decimal number or a number over 1000", remedy);
        if (!warning)
            warning = describe(place, "the mark in " + cell + " is taken for a decimal mark", "if not, " + remedy);
    }
    return warning;
}

} // namespace diorama
