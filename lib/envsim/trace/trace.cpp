#include "envsim/trace/trace.hpp"

#include "base/text/text.hpp"
#include "envsim/site/site.hpp"

#include <fmt/format.h>

namespace diorama::envsim {
namespace {

/// The poses, answers and output of such a block stay in a core's own cache.
constexpr std::size_t block_bytes = 1 << 16;

/// Of a row with line ends in its quoted cells, and of all that stands above the first row.
constexpr std::size_t longest_row = 1'000'000;

[[noreturn]] void refuse_empty(const std::string& name) {
    throw Error(Place{.file = name}, "it holds no poses",
                "give a table headed t,x,y,z, or one JSON object on each line");
}

} // namespace

TraceReader::TraceReader(Input input, const TraceOptions& options)
    : name_(input.name()), origin_(options.origin), yaw_(maths::sin_cos_deg(options.yaw_deg)) {
    if (options.format ? options.format == TraceFormat::twist : starts_a_pdu(input.peek(4))) {
        messages_.emplace(std::move(input));
    } else {
        lines_.emplace(std::move(input), block_bytes);
        about_file(name_, [&] { start_text(options); });
    }
    frame_ = options.frame.value_or(frame_);
}

void TraceReader::start_text(const TraceOptions& options) {
    constexpr std::string_view blanks = " \t\n";
    std::optional<LineBlock> head = lines_->next();
    while (head && head->text.find_first_not_of(blanks) == std::string::npos) head = lines_->next();
    if (!head) refuse_empty(name_);
    const bool is_jsonl =
        options.format ? options.format == TraceFormat::jsonl : head->text[head->text.find_first_not_of(blanks)] == '{';
    if (!is_jsonl) return start_table(std::move(*head), options);
    const JsonlParser& parser = jsonl_.emplace(name_, *head, options.time_power_of_ten.value_or(0));
    format_ = TraceFormat::jsonl;
    has_times_ = parser.has_times();
    has_validity_flags_ = parser.has_validity_flags();
    held_ = std::move(*head);
}

void TraceReader::start_table(LineBlock head, const TraceOptions& options) {
    head.text.insert(0, std::exchange(head.first_line, 1) - 1, '\n');
    std::optional<CsvStart> start;
    while (!(start = find_csv_start(head.text, name_, names_a_position)))
        if (!read_more(head)) refuse_empty(name_);
    held_ = {.text = head.text.substr(start->offset), .first_line = start->line};
    // The first row may have line ends in its quoted cells, and not be complete yet.
    while (whole_csv_rows(held_.text, start->header.dialect) == 0 && read_more(held_)) {
    }
    CsvRows first(held_.text, start->header.dialect, name_, start->line);
    if (!first.next()) refuse_empty(name_);
    TableLayout layout;
    try {
        layout = layout_of(start->header, first.cells(), options.format);
    } catch (const Error& error) {
        throw error.at({.line = start->header.line});
    }
    layout.time_power_of_ten = options.time_power_of_ten.value_or(layout.time_power_of_ten);
    format_ = layout.format;
    frame_ = layout.frame;
    has_times_ = layout.time.has_value();
    has_validity_flags_ = !layout.validity_flags.empty() || layout.nan_is_flag;
    if (!layout.vehicle && !options.vehicle.name.empty())
        throw Error("it has no column of vehicles", "leave out --vehicle");
    table_.emplace(name_, std::move(start->header), std::move(layout), first.cells(), options.vehicle);
}

bool TraceReader::read_more(LineBlock& block) {
    const std::optional<LineBlock> more = lines_->next();
    if (!more) return false;
    block.text += more->text;
    if (block.text.size() > longest_row)
        throw Error(Place{.file = name_, .line = block.first_line}, "no complete row of numbers follows within 1 MB",
                    "check that the file is a trace, and that its quotes are closed");
    return true;
}

std::optional<LineBlock> TraceReader::next() {
    return messages_ ? next_messages() : next_rows();
}

std::optional<LineBlock> TraceReader::next_rows() {
    std::optional<LineBlock> block = held_.text.empty() ? lines_->next() : std::exchange(held_, {});
    if (!block || !table_) return block;
    std::size_t whole = 0;
    while ((whole = whole_csv_rows(block->text, table_->dialect())) == 0)
        if (!read_more(*block)) return block; // for the parser to refuse
    if (whole < block->text.size()) {
        held_.text = block->text.substr(whole);
        block->text.resize(whole);
        held_.first_line = block->first_line + count_line_ends(block->text);
    }
    return block;
}

std::optional<LineBlock> TraceReader::next_messages() {
    LineBlock block = std::move(held_);
    bool more = true;
    while (more && block.text.size() < twist_bytes) more = messages_->read_some(block.text, block_bytes);
    const std::size_t count = block.text.size() / twist_bytes;
    const std::size_t taken = more ? count * twist_bytes : block.text.size();
    held_ = {.text = block.text.substr(taken), .first_line = block.first_line + count};
    block.text.resize(taken);
    return taken > 0 ? std::optional(std::move(block)) : std::nullopt;
}

void TraceReader::parse(const LineBlock& block, Poses& poses) const {
    const std::size_t first = poses.list.size();
    if (table_)
        table_->parse(block, poses);
    else if (jsonl_)
        jsonl_->parse(block, poses);
    else
        parse_twists(name_, block.text, block.first_line, poses);

    for (Pose& pose : std::span(poses.list).subspan(first)) {
        if (length_squared(pose.position) > farthest_m * farthest_m)
            throw Error(Place{.file = name_, .line = pose.line},
                        fmt::format("the position is more than {:g} m from the origin", farthest_m), "check its unit");
        pose.position = to_scene(pose.position);
    }
}

} // namespace diorama::envsim
