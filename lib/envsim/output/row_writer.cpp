#include "envsim/output/row_writer.hpp"

#include "base/text/text.hpp"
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

    /// May scribble on up to a chunk beyond the end that it returns.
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

/// Writes the rows of one batch. It keeps the text of each column's latest value, since the air and the nearest wall's
/// normal hold for many rows on end.
class RowWriter::Pass {
public:
    Pass(const RowWriter& writer, const Poses& poses, const Table& table, TextBuffer& out)
        : writer_(writer), poses_(poses), out_(out), all_missing_(table.rows(), missing) {
        for (const Cell& cell : writer.cells_) {
            const std::span<const double> values = table[cell.column.slot];
            Memo& memo =
                memos_.emplace_back(Memo{.cell = &cell,
                                         .values = values.empty() ? all_missing_.data() : values.data(),
                                         .is_time = cell.column.kind == Column::Kind::time,
                                         .is_bare_real = cell.column.kind == Column::Kind::real && cell.open.empty()});
            memo.before.assign(cell.before);
            row_room_ += cell.before.size() + (memo.is_time ? Poses::longest_time_text : number_room);
        }
        row_end_.assign(writer.row_end_);
    }

    void write_row(std::size_t row) {
        const int decimals = writer_.decimals_;
        char* end = out_.room(row_room_);
        for (Memo& memo : memos_) {
            const double value = memo.values[row];
            const auto bits = std::bit_cast<std::uint64_t>(value);
            if (bits == memo.spelt_bits) {
                end = memo.spelt.copy_to(end);
            } else if (memo.is_bare_real && std::exchange(memo.last_bits, bits) != bits && std::isfinite(value)) {
                end = write_fixed(memo.before.copy_to(end), value, decimals);
            } else if (memo.is_time) {
                end = std::ranges::copy(poses_.time_text(poses_.list[row]), memo.before.copy_to(end)).out;
            } else {
                remember(memo, value);
                end = memo.spelt.copy_to(out_.advance_to(end).room(row_room_));
            }
        }
        out_.advance_to(row_end_.copy_to(end));
    }

private:
    static constexpr std::uint64_t no_value = UINT64_MAX; ///< A NaN that no arithmetic gives.

    struct Memo {
        const Cell* cell;
        const double* values;
        bool is_time;
        bool is_bare_real;
        std::uint64_t last_bits = no_value;
        std::uint64_t spelt_bits = no_value;
        ChunkedText before;
        ChunkedText spelt;
        std::size_t longest_spelt = 0;
    };

    void remember(Memo& memo, double value) {
        scratch_.clear();
        writer_.spell(*memo.cell, value, scratch_);
        memo.spelt.assign(scratch_.view());
        memo.spelt_bits = std::bit_cast<std::uint64_t>(value);
        if (scratch_.size() > memo.longest_spelt)
            row_room_ += scratch_.size() - std::exchange(memo.longest_spelt, scratch_.size());
    }

    const RowWriter& writer_;
    const Poses& poses_;
    TextBuffer& out_;
    std::vector<double> all_missing_;
    std::vector<Memo> memos_;
    ChunkedText row_end_;
    TextBuffer scratch_;
    std::size_t row_room_ = ChunkedText::chunk; ///< Enough for any row with the texts seen so far.
};

void RowWriter::write(const Poses& poses, const Table& table, TextBuffer& out) const {
    Pass pass(*this, poses, table, out);
    for (std::size_t row = 0; row < table.rows(); ++row) pass.write_row(row);
}

} // namespace diorama::envsim
