#include "envsim/output/row_writer.hpp"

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

/// Text that is copied in whole chunks, which for a few bytes is several times faster than a copy of the exact length.
class ChunkedText {
public:
    static constexpr std::size_t chunk = 16;

    void assign(std::string_view text) {
        size_ = text.size();
        if (bytes_.size() < size_ + chunk) bytes_.resize(size_ + chunk);
        std::ranges::copy(text, bytes_.begin());
    }

    [[nodiscard]] std::size_t size() const { return size_; }

    /// May scribble on up to a chunk beyond the end that it returns.
    char* copy_to(char* out) const { return copy_to(out, 0, size_); }
    char* copy_to(char* out, std::size_t begin, std::size_t end) const {
        const char* const from = bytes_.data() + begin;
        const std::size_t size = end - begin;
        std::memcpy(out, from, chunk);
        for (std::size_t done = chunk; done < size; done += chunk) std::memcpy(out + done, from + done, chunk);
        return out + size;
    }

private:
    std::vector<char> bytes_;
    std::size_t size_ = 0;
};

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

void RowWriter::spell(const Cell& cell, double value, TextBuffer& out) const {
    out.put(cell.before);
    if (!std::isfinite(value)) {
        out.put(cell.empty);
    } else if (cell.column.kind == Column::Kind::name) {
        out.put(spell_name_(cell.column.names[static_cast<std::size_t>(value)]));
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
/// cells that keep changing, with text between them that is spelt again only when it must be.
class RowWriter::Pass {
public:
    Pass(const RowWriter& writer, const Poses& poses, const Table& table, TextBuffer& out)
        : writer_(writer), poses_(poses), out_(out), all_missing_(table.rows(), missing), changes_(table.rows()),
          segments_(1) {
        times_.assign(poses.time_texts.view());
        for (const Cell& cell : writer.cells_) {
            const std::span<const double> column = table[cell.column.slot];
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
        constexpr std::size_t rows_at_once = 256; // their digits stay in the nearest cache
        for (std::size_t first = 0; first < changes_.size(); first += rows_at_once) {
            const std::size_t count = std::min(rows_at_once, changes_.size() - first);
            for (Segment& segment : std::span(segments_).first(segments_.size() - 1))
                segment.has_digits =
                    !segment.is_time && segment.digits.assign({segment.last.values + first, count}, writer_.decimals_);
            for (std::size_t row = first; row < first + count; ++row) write_row(row, row - first);
        }
    }

private:
    struct Source {
        const Cell* cell = nullptr;
        const double* values = nullptr;
    };

    /// Steady cells, and then a lively one or the end of the row.
    struct Segment {
        ChunkedText text;
        Source last;
        bool is_time = false;
        bool has_digits = false;
        ColumnDigits digits;
        std::vector<Source> steady;
    };

    void write_row(std::size_t row, std::size_t row_of_digits) {
        if (row == 0 || changes_[row] != 0) spell_steady_cells(row);
        char* end = out_.room(row_room_);
        for (const Segment& segment : std::span(segments_).first(segments_.size() - 1)) {
            end = segment.text.copy_to(end);
            if (segment.has_digits)
                end = segment.digits.write(end, row_of_digits);
            else if (segment.is_time)
                end = times_.copy_to(end, poses_.list[row].time_begin, poses_.list[row].time_end);
            else if (std::isfinite(segment.last.values[row]))
                end = write_fixed(end, segment.last.values[row], writer_.decimals_);
            else
                end = std::ranges::copy(segment.last.cell->empty, end).out;
        }
        out_.advance_to(segments_.back().text.copy_to(end));
    }

    /// A lively cell is written anew in each row. Of any other, this notes the rows in which it changes.
    bool is_lively(const Source& source) {
        const Column::Kind kind = source.cell->column.kind;
        const std::size_t rows = changes_.size();
        if (kind == Column::Kind::time) return true;
        if (rows < 2 || std::memcmp(source.values, source.values + 1, (rows - 1) * sizeof(double)) == 0) return false;
        constexpr std::size_t rows_sampled = 32;
        std::size_t changed = 0;
        for (std::size_t i = 0; i < rows_sampled; ++i)
            changed += has_changed(source, 1 + i * (rows - 1) / rows_sampled) ? 1 : 0;
        if (kind == Column::Kind::real && source.cell->open.empty() && changed > rows_sampled / 8) return true;
        std::uint8_t* const changes = changes_.data();
        for (std::size_t row = 1; row < rows; ++row)
            if (has_changed(source, row)) changes[row] = 1;
        return false;
    }

    static bool has_changed(const Source& source, std::size_t row) {
        return std::bit_cast<std::uint64_t>(source.values[row]) != std::bit_cast<std::uint64_t>(source.values[row - 1]);
    }

    void spell_steady_cells(std::size_t row) {
        row_room_ = ChunkedText::chunk;
        for (Segment& segment : segments_) {
            if (row == 0 ||
                std::ranges::any_of(segment.steady, [&](const Source& source) { return has_changed(source, row); })) {
                scratch_.clear();
                for (const Source& source : segment.steady) writer_.spell(*source.cell, source.values[row], scratch_);
                segment.text.assign(
                    scratch_.put(segment.last.cell != nullptr ? segment.last.cell->before : writer_.row_end_).view());
            }
            row_room_ += segment.text.size() + (segment.is_time ? Poses::longest_time_text : number_room);
        }
    }

    const RowWriter& writer_;
    const Poses& poses_;
    TextBuffer& out_;
    std::vector<double> all_missing_;
    std::vector<std::uint8_t> changes_; ///< For each row, whether a steady cell differs from the row before.
    std::vector<Segment> segments_;
    ChunkedText times_;
    TextBuffer scratch_;
    std::size_t row_room_ = 0;
};

void RowWriter::write(const Poses& poses, const Table& table, TextBuffer& out) const {
    Pass(*this, poses, table, out).write_rows();
}

} // namespace diorama::envsim
