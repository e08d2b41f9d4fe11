#pragma once

#include "formats/json/json_reader.hpp"

#include <functional>

namespace diorama {

/// A file that is one list of objects: the whole document, or else its member `key`.
///
/// Parsed whole, JSON takes five times its size in memory, and getting that memory takes as long as the parsing.
/// So a long list is parsed a slice at a time, with the same values and the same names in errors.
class JsonList {
public:
    static constexpr std::size_t usual_slice_bytes = 1 << 15;

    /// `document` is decoded text. Bad syntax is found only when the entries are read.
    JsonList(Document document, std::string_view key, std::size_t slice_bytes = usual_slice_bytes);

    /// Calls `visit` for each entry, one at a time and in order. The view, and the texts in it, last only for that
    /// call.
    void for_each(const std::function<void(const JsonView&)>& visit);

    /// For reserving room.
    [[nodiscard]] std::size_t likely_size();

    /// All at once, for as long as the list lives. This parses the file whole.
    [[nodiscard]] const std::vector<JsonView>& entries();

private:
    [[nodiscard]] std::vector<JsonView> entries_of(const JsonDocument& document) const;
    [[nodiscard]] std::optional<JsonDocument> parse_slice(std::size_t begin, std::size_t end) const;
    [[nodiscard]] std::size_t likely_start_of_entry(std::size_t from) const;
    void find_head();

    Document text_;
    std::string key_;
    std::size_t slice_bytes_;
    std::string head_;    ///< The text up to the list's `[`. Empty if the list is not read in slices.
    std::string tail_;    ///< What closes that.
    std::string opening_; ///< Of the first entry, to the end of its first key.
    std::optional<JsonDocument> whole_;
    std::vector<JsonView> entries_;
};

} // namespace diorama
