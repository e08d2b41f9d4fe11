#include "formats/csv_rows.hpp"

#include "base/error.hpp"
#include "base/parse_number.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace diorama {
namespace {

constexpr auto npos = std::string_view::npos;

/// A failed formula also starts with '#', and its row must not vanish as a comment.
bool is_comment(std::string_view line) {
    static constexpr std::array<std::string_view, 7> failed_formulas{"#N/A",  "#VALUE!", "#REF!", "#DIV/0!",
                                                                     "#NUM!", "#NAME?",  "#NULL!"};
    return line.starts_with('#') &&
           std::ranges::none_of(failed_formulas, [&](std::string_view word) { return line.starts_with(word); });
}

/// The first place from `from` on that holds `separator` or a line end. Cells are too short for memchr to pay, and
/// too varied for a loop over bytes to be predicted, so eight bytes are tested at once.
std::size_t find_cell_end(std::string_view text, std::size_t from, char separator) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const auto matches = [](std::uint64_t word, char letter) {
        const std::uint64_t difference = word ^ ones * static_cast<unsigned char>(letter);
        return (difference - ones) & ~difference & ones << 7;
    };
    for (std::uint64_t word = 0; from + sizeof word <= text.size(); from += sizeof word) {
        std::memcpy(&word, &text[from], sizeof word);
        if (const std::uint64_t found = matches(word, separator) | matches(word, '\n'))
            return from + static_cast<std::size_t>(std::countr_zero(found)) / 8;
    }
    while (from < text.size() && text[from] != separator && text[from] != '\n') ++from;
    return from;
}

/// The quote that closes the one at `open`; two in a row stand for one.
std::size_t find_closing_quote(std::string_view text, std::size_t open) {
    std::size_t quote = text.find('"', open + 1);
    while (quote != npos && text.substr(quote + 1).starts_with('"')) quote = text.find('"', quote + 2);
    return quote;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Whether `mark` parts the thousands of a whole number, as in "-12,345,678".
bool is_grouped(std::string_view number, char mark) {
    if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
    const std::vector<std::string_view> groups = split(number, mark);
    const auto is_three_digits = [](std::string_view group) {
        return group.size() == 3 && std::ranges::all_of(group, is_digit);
    };
    const bool leads = !groups[0].empty() && groups[0].size() <= 3 && groups[0].front() != '0';
    return leads && groups.size() > 1 && std::all_of(groups.begin() + 1, groups.end(), is_three_digits);
}

char other_mark(char mark) {
    return mark == '.' ? ',' : '.';
}

/// The mark with which a number is expected when nothing in the table has shown one.
char usual_mark(CsvDialect dialect) {
    return dialect.decimal_mark == '\0' && dialect.separator == ',' ? '.' : dialect.decimal_mark;
}

} // namespace

CsvRows::CsvRows(std::string_view text, CsvDialect dialect, std::string_view source, std::size_t first_line)
    : text_(text), dialect_(dialect), source_(source), next_line_(first_line) {}

bool CsvRows::next() {
    while (position_ < text_.size()) {
        offset_ = position_;
        line_ = next_line_;
        skip_blanks();
        if (is_comment(text_.substr(position_))) {
            skip_line();
            continue;
        }
        split_row();
        if (!std::ranges::all_of(cells_, &std::string_view::empty)) return true;
    }
    return false;
}

void CsvRows::skip_blanks() {
    const bool tabs_are_blank = dialect_.separator != '\t';
    while (position_ < text_.size() && (text_[position_] == ' ' || (text_[position_] == '\t' && tabs_are_blank)))
        ++position_;
}

void CsvRows::skip_line() {
    const std::size_t end = text_.find('\n', position_);
    position_ = end == npos ? text_.size() : end + 1;
    ++next_line_;
}

void CsvRows::split_row() {
    cells_.clear();
    unquoted_.clear();
    const auto at_line_end = [&] { return position_ == text_.size() || text_[position_] == '\n'; };
    for (;;) {
        const bool quoted = position_ < text_.size() && text_[position_] == '"';
        cells_.push_back(quoted ? take_quoted_cell() : take_bare_cell());
        if (dialect_.separator == ' ') skip_blanks();
        if (at_line_end()) break;
        if (dialect_.separator != ' ') ++position_;
        skip_blanks();
    }
    terminated_ = position_ < text_.size();
    position_ += terminated_ ? 1 : 0;
    ++next_line_;
}

std::string_view CsvRows::take_bare_cell() {
    const std::size_t begin = position_;
    position_ = find_cell_end(text_, begin, dialect_.separator);
    if (dialect_.separator == ' ') position_ = find_cell_end(text_.substr(0, position_), begin, '\t');
    return trim({text_.data() + begin, position_ - begin});
}

std::string_view CsvRows::take_quoted_cell() {
    const std::size_t close = find_closing_quote(text_, position_);
    if (close == npos)
        throw Error(Place{.file = std::string(source_), .line = line_}, "a quote is never closed",
                    "close it or remove it");
    const std::string_view inside = text_.substr(position_ + 1, close - position_ - 1);
    next_line_ += count_line_ends(inside);
    position_ = close + 1;
    const std::string_view after = take_bare_cell();
    if (after.empty() && inside.find('"') == npos) return trim(inside);
    std::string& cell = unquoted_.emplace_front();
    for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2U : 1U) cell += inside[i];
    return trim(cell += after);
}

std::size_t whole_csv_rows(std::string_view text, CsvDialect dialect) {
    if (text.find('"') == npos) return text.size();
    CsvRows rows(text, dialect, {});
    try {
        while (rows.next()) {
        }
        return text.size();
    } catch (const Error&) { // the open quote may be closed in text that is still to come
        return rows.offset();
    }
}

std::optional<std::string> plain_number_text(std::string_view cell, CsvDialect dialect) {
    std::string text(cell);
    constexpr std::string_view typographic_minus = "\u2212";
    if (text.starts_with(typographic_minus)) text.replace(0, typographic_minus.size(), "-");
    const std::size_t last = text.find_last_of(".,");
    if (last == npos) return text;
    const char mark = text[last];
    if (is_grouped(text, mark)) {
        if (text.find(mark) != last) {
            std::erase(text, mark);
            return text;
        }
        if (usual_mark(dialect) == other_mark(mark)) return std::nullopt;
    }
    if (is_grouped(std::string_view(text).substr(0, last), other_mark(mark))) std::erase(text, other_mark(mark));
    text[text.rfind(mark)] = '.';
    return text;
}

std::optional<double> csv_number(std::string_view cell, CsvDialect dialect) {
    if (const auto number = parse_number(cell, dialect.decimal_mark == ',' ? ',' : '.')) [[likely]]
        return number;
    const std::optional<std::string> text = plain_number_text(cell, dialect);
    return text ? parse_number(*text) : std::nullopt;
}

char decimal_mark_of(std::span<const std::string_view> cells) {
    for (const std::string_view cell : cells) {
        const std::size_t last = cell.find_last_of(".,");
        if (last != npos && !is_grouped(cell, cell[last]) && csv_number(cell, {.separator = ';'})) return cell[last];
    }
    return '\0';
}

void refuse_csv_number(std::string_view cell, CsvDialect dialect, std::string_view what, std::string_view source,
                       std::size_t line) {
    const Place place{.file = std::string(source), .line = line};
    if (cell.empty()) throw Error(place, fmt::format("{} is empty", what), "fill in the cell or delete the row");
    if (!plain_number_text(cell, dialect))
        throw Error(place,
                    fmt::format("{} is {}, where the mark may part decimals or thousands", what, in_quotes(cell)),
                    "save the table with one decimal mark and no thousands separators");
    throw Error(place, fmt::format("{} is {}, not a number", what, in_quotes(cell)),
                "correct the cell or delete the row");
}

} // namespace diorama
