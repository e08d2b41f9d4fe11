#include "envsim/row_writer.hpp"

#include "base/text.hpp"
#include "formats/csv_writer.hpp"
#include "formats/json_writer.hpp"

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

    /// Needs a chunk more room than `size`.
    char* copy_to(char* out) const {
        const char* const from = bytes_.data();
        const std::size_t size = size_;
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

/// A column of one batch, and the text of its latest value: the air and the wall's normal hold for many rows on end.
class RowWriter::Memo {
public:
    Memo(const Cell& cell, std::span<const double> values)
        : cell_(cell), values_(values.data()), is_time_(cell.column.kind == Column::Kind::time),
          is_bare_real_(cell.column.kind == Column::Kind::real && cell.open.empty()) {
        before_.assign(cell.before);
    }

    void write(const RowWriter& writer, const Poses& poses, std::size_t row, TextBuffer& scratch, TextBuffer& out) {
        const double value = values_[row];
        const auto bits = std::bit_cast<std::uint64_t>(value);
        if (bits != spelt_bits_) {
            if (is_time_) {
                out.advance_to(before_.copy_to(out.room(before_.size() + ChunkedText::chunk)));
                out.put(poses.time_text(poses.list[row]));
                return;
            }
            if (is_bare_real_ && std::exchange(last_bits_, bits) != bits && std::isfinite(value)) {
                char* const end = before_.copy_to(out.room(before_.size() + number_room));
                out.advance_to(write_fixed(end, value, writer.decimals_));
                return;
            }
            scratch.clear();
            writer.spell(cell_, value, scratch);
            spelt_.assign(scratch.view());
            spelt_bits_ = bits;
        }
        out.advance_to(spelt_.copy_to(out.room(spelt_.size() + ChunkedText::chunk)));
    }

private:
    static constexpr std::uint64_t no_value = UINT64_MAX; ///< A NaN that no arithmetic gives.

    const Cell& cell_;
    const double* values_;
    bool is_time_;
    bool is_bare_real_;
    std::uint64_t last_bits_ = no_value;
    std::uint64_t spelt_bits_ = no_value;
    ChunkedText before_;
    ChunkedText spelt_;
};

void RowWriter::write(const Poses& poses, const Table& table, TextBuffer& out) const {
    const std::vector<double> all_missing(table.rows(), missing);
    std::vector<Memo> memos;
    memos.reserve(cells_.size());
    for (const Cell& cell : cells_)
        memos.emplace_back(cell, table[cell.column.slot].empty() ? all_missing : table[cell.column.slot]);
    ChunkedText row_end;
    row_end.assign(row_end_);
    TextBuffer scratch;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (Memo& memo : memos) memo.write(*this, poses, row, scratch, out);
        out.advance_to(row_end.copy_to(out.room(ChunkedText::chunk)));
    }
}

} // namespace diorama::envsim
