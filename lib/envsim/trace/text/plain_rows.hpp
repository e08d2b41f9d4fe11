#pragma once

// Most long traces are rows of three or four plain decimals, which are read here in one pass, several times as fast as
// by way of cells.

#include "envsim/trace/text/table_layout.hpp"

namespace diorama::envsim {

/// Whether a table is nothing but x,y,z or t,x,y,z, in metres and seconds.
[[nodiscard]] bool may_have_plain_rows(const TableLayout& layout, CsvDialect dialect, std::size_t width);

/// Takes rows from the front of `text` for as long as they are plain, and appends their poses. Returns the next line.
[[nodiscard]] std::size_t take_plain_rows(std::string_view& text, std::size_t line, char separator, bool has_times,
                                          Poses& poses);

} // namespace diorama::envsim
