#pragma once

// Tables of latitude, longitude and height, as flight apps and log converters write them.

#include "envsim/trace/text/table_layout.hpp"

namespace diorama::envsim {

[[nodiscard]] bool names_degrees(const CsvHeader& header);

/// Fills in the position of a table that `names_degrees`. Returns the unit of its times, where their heading has none.
int lay_out_degrees(const CsvHeader& header, Cells first_row, TableLayout& layout);

/// By the unit in the column's heading; `usual` if there is none. Throws Error for one that is no length.
[[nodiscard]] double metres_per_cell(const CsvHeader& header, std::size_t column, double usual = 1);

} // namespace diorama::envsim
