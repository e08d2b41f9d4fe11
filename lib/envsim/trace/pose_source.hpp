#pragma once

// The three ways in which poses are written down. Parsers append positions as the file has them, in metres;
// they keep no state, so that the blocks of a trace can be parsed side by side.

#include "base/error.hpp"
#include "base/text/text_input.hpp"
#include "envsim/trace/poses.hpp"
#include "envsim/trace/table_layout.hpp"

namespace diorama::envsim {

/// Which rows count in a log of several vehicles.
struct VehicleChoice {
    enum class Others { keep, skip, refuse };

    std::string name;
    Others others = Others::keep;
};

class TableParser {
public:
    /// `first_row` shows how many cells a complete row has.
    TableParser(std::string source, CsvHeader header, TableLayout layout, std::span<const std::string_view> first_row,
                VehicleChoice vehicle);

    /// Throws Error for a bad row. A last row that was cut off is left out, with a warning.
    void parse(const LineBlock& block, Poses& poses) const;

    [[nodiscard]] CsvDialect dialect() const { return header_.dialect; }

private:
    [[nodiscard]] bool is_complete(const CsvRows& row, Poses& poses) const;
    [[nodiscard]] bool is_chosen_vehicle(const CsvRows& row) const;
    [[nodiscard]] bool is_flagged_valid(const CsvRows& row) const;
    void read_position(const CsvRows& row, Pose& pose) const;
    void read_time(const CsvRows& row, Pose& pose, Poses& poses) const;
    [[noreturn]] void refuse(const CsvRows& row, std::size_t column) const;

    std::string source_;
    CsvHeader header_;
    TableLayout layout_;
    VehicleChoice vehicle_;
    std::size_t width_ = 0;       ///< Of the table.
    std::size_t usual_width_ = 0; ///< Of the first row.
    std::size_t least_width_ = 0; ///< Remarks at the end of a row may be left out, but no number.
};

/// One object a line, with `x`, `y` and `z`, or a `position` that is an array or an object.
class JsonlParser {
public:
    /// The first line shows whether poses have times and validity flags.
    JsonlParser(std::string source, const LineBlock& first, int time_power_of_ten);

    /// Throws Error for a bad line. A last line that was cut off is left out, with a warning.
    void parse(const LineBlock& block, Poses& poses) const;

    [[nodiscard]] bool has_times() const { return has_times_; }
    [[nodiscard]] bool has_validity_flags() const { return has_validity_flags_; }

private:
    std::string source_;
    int time_power_of_ten_;
    bool has_times_ = false;
    bool has_validity_flags_ = false;
};

/// geometry_msgs/Twist in Hakoniwa's binary layout, whose linear part is the position.
inline constexpr std::size_t twist_bytes = 72;

/// Whether a file that starts with these four bytes holds PDUs.
[[nodiscard]] bool starts_a_pdu(std::string_view bytes);

/// `first_number` is that of the first message, from 1. Messages that were never written are left out.
/// Throws Error for one that is not a Twist. A last one that was cut off is left out, with a warning.
void parse_twists(const std::string& source, std::string_view bytes, std::size_t first_number, Poses& poses);

/// The warning for a row or message that a logger did not finish.
[[nodiscard]] std::string cut_off_warning(const Place& place);

} // namespace diorama::envsim
