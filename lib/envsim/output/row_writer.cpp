#include "envsim/output/row_writer.hpp"

#include "base/dispatch.hpp"
#include "base/text/text.hpp"
#include "envsim/output/column_digits.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/table/csv_writer.hpp"

#include <bit>

namespace diorama::envsim {
namespace {

std::string json_text(std::string_view text) {
    const auto needs_no_escape = [](char letter) { return letter >= '#' && letter <= '~' && letter != '\\'; };
    return std::ranges::all_of(text, needs_no_escape) ? '"' + std::string(text) + '"' : Json(text).compact();
}

/// Text is copied in whole chunks, which for a few bytes is several times faster than a copy of the exact length.
constexpr std::size_t chunk_bytes = 16;

/// Reads and writes up to a chunk beyond the end, which it returns.
inline char* copy_in_chunks(const char* text, std::size_t size, char* out) {
    std::memcpy(out, text, chunk_bytes);
    for (std::size_t done = chunk_bytes; done < size; done += chunk_bytes)
        std::memcpy(out + done, text + done, chunk_bytes);
    return out + size;
}

inline bool has_changed(const double* values, std::size_t row) {
    return std::bit_cast<std::uint64_t>(values[row]) != std::bit_cast<std::uint64_t>(values[row - 1]);
}

struct ChangeCounts {
    std::size_t all = 0;
    std::size_t unmarked = 0;
};

DIORAMA_FOR_EACH_PROCESSOR
ChangeCounts count_changes(const double* values, std::span<const std::uint64_t> marks) {
    ChangeCounts counts;
    for (std::size_t row = 1; row < marks.size(); ++row) {
        const std::uint64_t change = has_changed(values, row) ? 1 : 0;
        counts.all += change;
        counts.unmarked += change & ~marks[row];
    }
    return counts;
}

DIORAMA_FOR_EACH_PROCESSOR
void mark_changes(const double* values, std::span<std::uint64_t> marks) {
    for (std::size_t row = 1; row < marks.size(); ++row) marks[row] |= has_changed(values, row) ? 1 : 0;
}

} // namespace

RowWriter RowWriter::csv(const std::vector<Column>& columns, int decimals) {
    RowWriter writer(decimals, csv_text_cell, "\n");
    for (const Column& column : columns) {
        const std::string separator = writer.cells_.empty() ? "" : ",";
        writer.header_ += separator + csv_text_cell(column.name);
        // A row of one empty cell would be an empty line, which readers skip.
        writer.cells_.push_back({.column = column, .before = separator, .empty = columns.size() == 1 ? "\"\"" : ""});
    }
    writer.header_ += '\n';
    return writer;
}

void RowWriter::add_member(const Column& column, std::string before) {
    cells_.push_back({.column = column, .before = std::move(before), .empty = "null"});
}

RowWriter RowWriter::jsonl(const std::vector<Column>& columns, int decimals) {
    RowWriter writer(decimals, json_text, "}\n");
    for (const Column& column : columns)
        writer.add_member(column, (writer.cells_.empty() ? "{" : ",") + json_text(column.name) + ':');
    return writer;
}

RowWriter RowWriter::disturbance_jsonl(const Columns& columns, int decimals) {
    // Each column's name between angle brackets stands for its value.
    std::string_view shape =
        R"({"t":<t>,"x":<x>,"y":<y>,"z":<z>,"area_id":<area_id>,"d_temp":{"value":<temperature>},)"
        R"("d_wind":{"value":{"x":<wind_x>,"y":<wind_y>,"z":<wind_z>}},"d_atm":{"sea_level_atm":<sea_level_atm>},)"
        R"("d_boundary":{"boundary_point":{"x":<boundary_x>,"y":<boundary_y>,"z":<boundary_z>},)"
        R"("boundary_normal":{"x":<normal_x>,"y":<normal_y>,"z":<normal_z>}},)"
        R"("d_signal":{"dbm_value":<dbm_value>,"snr_value":<snr_value>,"dop_value":<dop_value>},)"
        R"("d_user_custom":<gps_strength>)";
    RowWriter writer(decimals, json_text, "}\n");
    while (!shape.empty()) {
        const std::string_view before = take_until(shape, '<');
        writer.add_member(columns[built_in_slot(take_until(shape, '>')).value_or(0)], std::string(before));
    }
    Cell& user_custom = writer.cells_.back();
    user_custom.open = R"([{"data":[)";
    user_custom.close = "]}]";
    user_custom.empty = "[]";
    for (const Column& column : columns.usual())
        if (std::ranges::none_of(writer.cells_, [&](const Cell& cell) { return cell.column.slot == column.slot; }))
            writer.add_member(column, ',' + json_text(column.name) + ':');
    return writer;
}

void RowWriter::format(const Cell& cell, double value, TextBuffer& out) const {
    out.put(cell.before);
    if (!std::isfinite(value)) {
        out.put(cell.empty);
    } else if (cell.column.kind == Column::Kind::name) {
        out.put(format_name_(cell.column.names[static_cast<std::size_t>(value)]));
    } else {
        out.put(cell.open);
        if (cell.column.kind == Column::Kind::count)
            out.trimmed(value, decimals_);
        else
            out.fixed(value, decimals_);
        out.put(cell.close);
    }
}

/// Writes the rows of one batch. The air and the nearest wall's normal hold for many rows on end, so a row is a few
/// cells that keep changing, with text between them that is formatted again only when it must be.
class RowWriter::Pass {
public:
    Pass(const RowWriter& writer, const Poses& poses, const Table& table, TextBuffer& out)
        : writer_(writer), poses_(poses), out_(out), changes_(table.rows()) {
        static_cast<void>(times_.put(poses.time_texts.view()).room(chunk_bytes));
        segments_.reserve(writer.cells_.size() + 1);
        segments_.emplace_back();
        for (const Cell& cell : writer.cells_) {
            const std::span<const double> column = table[cell.column.slot];
            if (column.empty()) all_missing_.resize(table.rows(), missing);
            const Source source{&cell, column.empty() ? all_missing_.data() : column.data()};
            if (is_lively(source)) {
                segments_.back().last = source;
                segments_.back().is_time = cell.column.kind == Column::Kind::time;
                segments_.emplace_back();
            } else {
                segments_.back().steady.push_back(source);
            }
        }
    }

    void write_rows() {
        for (std::size_t first = 0; first < changes_.size(); first += ColumnDigits::most_rows) {
            const std::size_t end = std::min(first + ColumnDigits::most_rows, changes_.size());
            for (Segment& segment : std::span(segments_).first(segments_.size() - 1))
                segment.has_digits =
                    !segment.is_time &&
                    segment.digits.assign({segment.last.values + first, end - first}, writer_.decimals_);
            for (std::size_t row = first, next = row + 1; row < end; row = next++) {
                if (row == 0 || changes_[row] != 0) format_steady_cells(row);
                while (next < end && changes_[next] == 0) ++next;
                out_.advance_to(write_alike(row, next, out_.room((next - row) * row_room_)));
            }
        }
    }

private:
    struct Source {
        const Cell* cell = nullptr;
        const double* values = nullptr;
    };

    /// Steady cells, and then a lively one or the end of the row.
    struct Segment {
        std::string_view text; ///< In `storage`, with a chunk to spare.
        bool is_time = false;
        bool has_digits = false;
        ColumnDigits digits;
        Source last;
        std::vector<Source> steady;
        TextBuffer storage;
    };

    /// Rows whose steady cells are the same.
    char* write_alike(std::size_t begin, std::size_t end, char* out) const {
        const std::span<const Segment> segments = std::span(segments_).first(segments_.size() - 1);
        const std::string_view row_end = segments_.back().text;
        for (std::size_t row = begin; row < end; ++row) {
            for (const Segment& segment : segments) {
                out = copy_in_chunks(segment.text.data(), segment.text.size(), out);
                if (segment.has_digits) [[likely]]
                    out = segment.digits.write(out, row % ColumnDigits::most_rows);
                else
                    out = write_cell(segment, row, out);
            }
            out = copy_in_chunks(row_end.data(), row_end.size(), out);
        }
        return out;
    }

    char* write_cell(const Segment& segment, std::size_t row, char* out) const {
        const Pose& pose = poses_.list[row];
        if (segment.is_time)
            return copy_in_chunks(times_.view().data() + pose.time_begin, pose.time_end - pose.time_begin, out);
        const double value = segment.last.values[row];
        return std::isfinite(value) ? write_fixed(out, value, writer_.decimals_)
                                    : std::ranges::copy(segment.last.cell->empty, out).out;
    }

    /// A lively cell is written anew in each row. Of any other, this marks the rows in which it changes.
    bool is_lively(const Source& source) {
        const Column::Kind kind = source.cell->column.kind;
        const std::size_t rows = changes_.size();
        if (kind == Column::Kind::time) return true;
        if (rows < 2 || std::memcmp(source.values, source.values + 1, (rows - 1) * sizeof(double)) == 0) return false;
        const bool may_be_lively = kind == Column::Kind::real && source.cell->open.empty();
        const auto changes_at = [&](std::size_t row) { return has_changed(source.values, row); };
        if (may_be_lively && changes_at(1) && changes_at(rows / 2) && changes_at(rows - 1)) return true;
        // A row that is marked costs as much as thirty lively cells, however many of its cells change.
        const ChangeCounts counts = count_changes(source.values, changes_);
        if (may_be_lively && (counts.all > rows / 8 || counts.unmarked > rows / 32)) return true;
        if (kind == Column::Kind::name) prefetch_names(source);
        if (counts.unmarked > 0) mark_changes(source.values, changes_);
        return false;
    }

    /// In a large scene they lie far apart in memory.
    void prefetch_names(const Source& source) const {
        constexpr std::size_t step = 16;
        for (std::size_t row = 0; row < changes_.size(); row += step)
            if (!std::isnan(source.values[row]))
                __builtin_prefetch(&source.cell->column.names[index_in(source.values[row])]);
    }

    void format_steady_cells(std::size_t row) {
        row_room_ = chunk_bytes;
        const auto differs = [&](const Source& source) { return has_changed(source.values, row); };
        for (Segment& segment : segments_) {
            if (row == 0 || std::ranges::any_of(segment.steady, differs)) {
                TextBuffer& text = segment.storage;
                text.clear();
                for (const Source& source : segment.steady) writer_.format(*source.cell, source.values[row], text);
                text.put(segment.last.cell != nullptr ? segment.last.cell->before : writer_.row_end_);
                static_cast<void>(text.room(chunk_bytes));
                segment.text = text.view();
            }
            row_room_ += segment.text.size() + (segment.is_time ? Poses::longest_time_text : number_room);
        }
    }

    const RowWriter& writer_;
    const Poses& poses_;
    TextBuffer& out_;
    std::vector<double> all_missing_;
    std::vector<std::uint64_t> changes_; ///< For each row, 1 if a steady cell differs from the row before.
    std::vector<Segment> segments_;
    TextBuffer times_;
    std::size_t row_room_ = 0;
};

void RowWriter::write(const Poses& poses, const Table& table, TextBuffer& out) const {
    Pass(*this, poses, table, out).write_rows();
}

} // namespace diorama::envsim
