#pragma once

#include "envsim/columns.hpp"
#include "envsim/trace/poses.hpp"

namespace diorama::envsim {

/// Writes answers as lines of text. CSV and JSONL differ only in what stands between the cells, and in how a name and
/// an empty cell are written.
class RowWriter {
public:
    [[nodiscard]] static RowWriter csv(const std::vector<Column>& columns, int decimals);
    /// A flat object for each pose.
    [[nodiscard]] static RowWriter jsonl(const std::vector<Column>& columns, int decimals);
    /// An object in the shape of the Disturbance message, with those of `usual` that it lacks as further members.
    [[nodiscard]] static RowWriter disturbance_jsonl(const Columns& columns, int decimals);

    /// What stands above the first row.
    [[nodiscard]] const std::string& header() const { return header_; }

    /// It may be called from several threads at once.
    void write(const Poses& poses, const Table& table, TextBuffer& out) const;

private:
    struct Cell {
        Column column;
        std::string before;
        std::string open; ///< Round a value that is there.
        std::string close;
        std::string empty; ///< In place of one that is not.
    };
    class Pass;

    RowWriter(int decimals, std::string (*format_name)(std::string_view), std::string row_end)
        : decimals_(decimals), format_name_(format_name), row_end_(std::move(row_end)) {}

    void add_member(const Column& column, std::string before);
    void format(const Cell& cell, double value, TextBuffer& out) const;

    int decimals_;
    std::string (*format_name_)(std::string_view);
    std::string row_end_;
    std::string header_;
    std::vector<Cell> cells_;
};

} // namespace diorama::envsim
