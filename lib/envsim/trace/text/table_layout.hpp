#pragma once

// What is known of each kind of table: how to recognise it, and its columns, time unit and frame.

#include "envsim/trace/text/time_columns.hpp"

namespace diorama::envsim {

/// Where a table keeps what a pose needs.
struct TableLayout {
    TraceFacts facts;
    std::optional<TimeColumns> time;
    std::array<std::size_t, 3> position{}; ///< In degrees: longitude, latitude and height.
    Vec3 scale{1};                         ///< From the cells to metres or degrees.
    bool has_heights = true;
    std::vector<std::size_t> validity_flags;
    std::optional<std::size_t> fix_status; ///< A number that is below `least_fix` where a receiver has no fix.
    double least_fix = 0;
    bool nan_is_flag = false; ///< PX4's odometry has no flags, and says with nan that it has no position.
    std::optional<std::size_t> vehicle;
    std::size_t group_width = 0; ///< A row of /tf has any number of transforms, each of so many cells.
};

/// Whether the headings name a position in any of the known ways.
[[nodiscard]] bool names_a_position(const CsvHeader& header);

/// Reads the layout from the headings or, where there are none, from the width of the first row.
/// Throws Error where it cannot be told.
[[nodiscard]] TableLayout layout_of(const CsvHeader& header, Cells first_row, std::optional<TraceFormat> chosen);

} // namespace diorama::envsim
