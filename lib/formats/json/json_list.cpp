// The cuts are guesses: a slice ends before text that looks like the start of the first entry. The parser proves each
// guess, since a slice that was cut anywhere else is not valid JSON, or ends in another list.
// After a wrong one, the file is parsed whole.
#include "formats/json/json_list.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace diorama {
namespace {

constexpr std::string_view json_blanks = " \t\n";

} // namespace

JsonList::JsonList(Document document, std::string_view key, std::size_t slice_bytes)
    : text_(std::move(document)), key_(key), slice_bytes_(slice_bytes) {
    if (text_.bytes.size() > slice_bytes_) find_head();
}

void JsonList::find_head() {
    constexpr std::size_t longest_head = 4096; // it is parsed again with each slice
    const std::string_view start = std::string_view(text_.bytes).substr(0, longest_head);
    const bool is_bare = start.find_first_not_of(json_blanks) == start.find('[');
    const std::size_t list = start.find('[', is_bare ? 0 : start.find('"' + key_ + '"'));
    const std::size_t entry = start.find('{', list);
    const std::size_t key_end = start.find(':', entry);
    if (key_end == std::string_view::npos) return;
    head_ = start.substr(0, list + 1);
    tail_ = is_bare ? "]" : "]}";
    opening_ = start.substr(entry, key_end - entry);
    if (!parse_slice(head_.size(), head_.size())) head_.clear();
}

/// The end of the text if there is none.
std::size_t JsonList::likely_start_of_entry(std::size_t from) const {
    const std::string& text = text_.bytes;
    for (std::size_t at = from; (at = text.find(opening_, at)) != std::string::npos; ++at) {
        const std::size_t comma = text.find_last_not_of(json_blanks, at - 1);
        if (text[comma] == ',' && text[text.find_last_not_of(json_blanks, comma - 1)] == '}') return at;
    }
    return text.size();
}

std::optional<JsonDocument> JsonList::parse_slice(std::size_t begin, std::size_t end) const try {
    const std::string_view entries = std::string_view(text_.bytes).substr(begin, end - begin);
    constexpr std::size_t room_for_parser = 256;
    Document slice{.name = text_.name};
    slice.bytes.reserve(head_.size() + entries.size() + room_for_parser);
    slice.bytes.append(head_);
    if (end == text_.bytes.size()) {
        slice.bytes.append(entries);
        return JsonDocument(std::move(slice));
    }
    slice.bytes.append(entries.substr(0, entries.rfind(','))).append(tail_);
    JsonDocument parsed(std::move(slice));
    if (parsed.root().is_array()) return parsed;
    // The cut may lie in another list, which follows ours.
    const std::vector<JsonMember> members = parsed.root().members();
    const bool ends_in_the_list = members.end() - std::ranges::find(members, key_, &JsonMember::key) == 1;
    return ends_in_the_list ? std::optional(std::move(parsed)) : std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

void JsonList::for_each(const std::function<void(const JsonView&)>& visit) {
    std::size_t visited = 0;
    std::atomic<bool> cuts_hold = !head_.empty();
    using Range = std::pair<std::size_t, std::size_t>;
    Range last{0, head_.size()};
    const auto next_range = [&]() -> std::optional<Range> {
        if (!cuts_hold || last.second == text_.bytes.size()) return std::nullopt;
        return last = {last.second, likely_start_of_entry(last.second + slice_bytes_)};
    };
    const auto visit_slice = [&](std::optional<JsonDocument> slice) {
        cuts_hold = cuts_hold && slice;
        if (!cuts_hold || !slice) return;
        slice->count_entries_from(visited);
        const std::vector<JsonView> in_slice = entries_of(*slice);
        std::ranges::for_each(in_slice, std::cref(visit));
        visited += in_slice.size();
    };
    if (cuts_hold)
        ordered_pipeline(
            next_range, [&](Range range) { return parse_slice(range.first, range.second); }, visit_slice);
    if (cuts_hold) return;
    for (const JsonView& entry : std::span(entries()).subspan(visited)) visit(entry);
}

std::size_t JsonList::likely_size() {
    if (head_.empty()) return entries().size();
    constexpr std::size_t sampled = 16;
    std::size_t reached = head_.size();
    for (std::size_t i = 0; i < sampled; ++i) reached = likely_start_of_entry(reached + 1);
    return (sampled + 2) * text_.bytes.size() / (reached - head_.size());
}

const std::vector<JsonView>& JsonList::entries() {
    if (!whole_) entries_ = entries_of(whole_.emplace(head_.empty() ? std::move(text_) : Document(text_)));
    return entries_;
}

std::vector<JsonView> JsonList::entries_of(const JsonDocument& document) const {
    const JsonView root = document.root();
    return (root.is_array() ? root : root.at(key_)).items();
}

} // namespace diorama
