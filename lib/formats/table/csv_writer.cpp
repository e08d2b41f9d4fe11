#include "formats/table/csv_writer.hpp"

#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

namespace diorama {

std::string csv_text_cell(std::string_view text) {
    std::string cell = printable(text);
    const std::string_view word = trim(cell);
    if (word.find_first_of("=+-@") == 0 && !parse_number(word)) cell.insert(0, 1, '\'');
    // Where the semicolon is the separator, a spreadsheet would start a new cell, and so a formula, after one.
    if (cell.find_first_of(",;\"") == std::string::npos && trim(cell).size() == cell.size()) return cell;
    std::string quoted = "\"";
    for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

} // namespace diorama
