#pragma once

// The many ways in which tables head and write the time of a pose.

#include "envsim/trace/pose_source.hpp"
#include "formats/table/csv_reader.hpp"

namespace diorama::envsim {

using Cells = std::span<const std::string_view>;

struct TimeColumns {
    enum class Spelling {
        number,
        date_and_time, ///< 2026-05-01 10:00:00, which becomes Unix time.
        time_of_day,   ///< 10:00:00, counted from midnight unless `second_column` has the date.
    };

    std::size_t column = 0;
    int power_of_ten = 0;
    Spelling spelling = Spelling::number;
    std::optional<std::size_t> second_column; ///< Of a number: the nanoseconds, where it is only the whole seconds.
};

/// `power_of_ten` is the unit where the heading names none. If a column that is not taken looks like a time, and no
/// other is, a caveat names it.
[[nodiscard]] std::optional<TimeColumns> find_time(const CsvHeader& header, Cells first_row, int power_of_ten,
                                                   Caveats& caveats);

/// Gives `pose` the time in `cells`. If it cannot be read, returns the column at fault.
[[nodiscard]] std::optional<std::size_t> read_time(const TimeColumns& time, Cells cells, CsvDialect dialect, Pose& pose,
                                                   Poses& poses);

/// The unit of a name such as `t_ms`, `time_boot_ms` or `TimeUS`. Nothing unless it names both a time and its unit.
[[nodiscard]] std::optional<int> time_unit_in_name(std::string_view name);

/// Whether a name suggests a time, so that to pass it over in silence would mislead.
[[nodiscard]] bool sounds_like_time(std::string_view name);

[[nodiscard]] Caveat unread_time(std::string_view name);

/// Throws Error if two columns have this one's name.
void refuse_repeated_heading(const CsvHeader& header, std::size_t column);

} // namespace diorama::envsim
