#pragma once

// Tables are written with commas, LF line ends and decimal points. Numbers go straight into a TextBuffer; only text
// needs care.

#include <string>
#include <string_view>

namespace diorama {

/// A user's text as a cell that stays text: on one line, quoted where it holds a comma or a quote, and behind an
/// apostrophe where a spreadsheet would run it as a formula.
[[nodiscard]] std::string csv_text_cell(std::string_view text);

} // namespace diorama
