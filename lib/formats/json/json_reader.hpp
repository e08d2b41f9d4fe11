#pragma once

#include "base/error.hpp"
#include "base/io/input.hpp"
#include "geometry/vector.hpp"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace diorama {

struct JsonMember;
struct ParsedJson;

/// A value inside a JsonDocument, which must outlive it. Asking for the wrong type throws an Error that names the file
/// and the entry, such as `points[17]`. Names are worked out only then, so views cost nothing to pass about.
class JsonView {
public:
    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_object() const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double low, double high) const;
    /// 3 or 3.0, never 2.7.
    [[nodiscard]] std::int64_t whole(std::int64_t low, std::int64_t high) const;
    [[nodiscard]] std::string_view text() const;
    /// An array of exactly two, or three, numbers.
    [[nodiscard]] Vec2 vec2() const;
    [[nodiscard]] Vec3 vec3() const;

    [[nodiscard]] std::vector<JsonView> items() const;
    /// In the file's order.
    [[nodiscard]] std::vector<JsonMember> members() const;

    /// A member that must be there.
    [[nodiscard]] JsonView at(std::string_view key) const;
    /// Nothing if the member is absent or null.
    [[nodiscard]] std::optional<JsonView> find(std::string_view key) const;

    /// Throws for a key that is not among `known`, suggesting the nearest, and for one that is given twice.
    void allow_keys(std::span<const std::string_view> known) const;
    void allow_keys(std::initializer_list<std::string_view> known) const { allow_keys({known.begin(), known.end()}); }

    /// File and entry. It searches the document, so keep it for messages.
    [[nodiscard]] Place place() const;
    [[noreturn]] void fail(std::string problem, std::string remedy = {}) const;

private:
    friend struct ParsedJson;
    using Handle = std::array<std::uintptr_t, 2>;

    JsonView(const ParsedJson* parsed, Handle handle) : parsed_(parsed), handle_(handle) {}

    const ParsedJson* parsed_;
    Handle handle_;
};

struct JsonMember {
    std::string_view key;
    JsonView value;
};

class JsonDocument {
public:
    /// Parses decoded text. Throws Error, with the line, for bad syntax and for nesting past `limits::json_depth`.
    explicit JsonDocument(Document document);

    /// For a slice of a longer list: errors then count the entries of the list from `first`.
    void count_entries_from(std::size_t first);

    [[nodiscard]] JsonView root() const;

private:
    std::shared_ptr<ParsedJson> parsed_;
};

} // namespace diorama
