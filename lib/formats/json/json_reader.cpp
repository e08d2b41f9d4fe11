#include "formats/json/json_reader.hpp"

#include "base/limits.hpp"
#include "base/memory.hpp"
#include "base/text/number_text.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "formats/json/json_syntax.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <bit>

namespace diorama {

namespace dom = simdjson::dom;

/// Also the bridge between views and simdjson's elements, which the header keeps out of sight.
struct ParsedJson {
    std::string name;
    std::size_t first_entry = 0;
    dom::document tree;

    [[nodiscard]] JsonView view(dom::element element) const { return {this, std::bit_cast<JsonView::Handle>(element)}; }
    [[nodiscard]] static dom::element element(const JsonView& view) {
        return std::bit_cast<dom::element>(view.handle_);
    }
    [[nodiscard]] static bool same(const JsonView& a, const JsonView& b) { return a.handle_ == b.handle_; }
};

namespace {

std::string description(dom::element element) {
    if (element.is_array()) return "an array";
    if (element.is_object()) return "an object";
    if (element.is_string()) return "the text " + in_quotes(element.get_string().value());
    return simdjson::minify(element);
}

template <class Wanted>
Wanted as(const JsonView& view, std::string_view wanted) {
    Wanted value{};
    const dom::element element = ParsedJson::element(view);
    if (element.get(value) != simdjson::SUCCESS)
        view.fail(fmt::format("{} where {} should be", description(element), wanted));
    return value;
}

template <class Vec>
Vec as_vector(const JsonView& view) {
    const auto numbers = as<dom::array>(view, "an array of numbers");
    if (std::cmp_not_equal(numbers.size(), Vec::length()))
        view.fail(fmt::format("{} values where {} numbers should be", numbers.size(), Vec::length()));
    Vec vector{0};
    int axis = 0;
    for (const dom::element number : numbers) {
        if (number.get(vector[axis++]) != simdjson::SUCCESS)
            view.fail(description(number) + " where a number should be");
    }
    return vector;
}

/// The way from `from` down to `target`, such as `.points[17]`. The outermost array counts from `first`.
std::optional<std::string> path_to(const JsonView& target, const JsonView& from, std::size_t first) {
    if (ParsedJson::same(from, target)) return "";
    if (from.is_object()) {
        for (const auto& [key, value] : from.members())
            if (const auto rest = path_to(target, value, first)) return "." + printable(key) + *rest;
    } else if (from.is_array()) {
        const std::vector<JsonView> items = from.items();
        for (std::size_t i = 0; i < items.size(); ++i)
            if (const auto rest = path_to(target, items[i], 0)) return fmt::format("[{}]{}", first + i, *rest);
    }
    return std::nullopt;
}

} // namespace

bool JsonView::is_null() const {
    return ParsedJson::element(*this).is_null();
}

bool JsonView::is_number() const {
    return ParsedJson::element(*this).is_number();
}

bool JsonView::is_text() const {
    return ParsedJson::element(*this).is_string();
}

bool JsonView::is_array() const {
    return ParsedJson::element(*this).is_array();
}

bool JsonView::is_object() const {
    return ParsedJson::element(*this).is_object();
}

bool JsonView::boolean() const {
    return as<bool>(*this, "true or false");
}

double JsonView::number() const {
    return as<double>(*this, "a number");
}

double JsonView::number(double low, double high) const {
    const double value = number();
    if (value < low || value > high)
        fail(fmt::format("{} is out of range", value), fmt::format("give a number from {} to {}", low, high));
    return value;
}

std::int64_t JsonView::whole(std::int64_t low, std::int64_t high) const {
    const double value = number(static_cast<double>(low), static_cast<double>(high));
    if (value != std::floor(value)) fail(fmt::format("{} where a whole number should be", value));
    return value < static_cast<double>(high) ? static_cast<std::int64_t>(value) : high;
}

std::string_view JsonView::text() const {
    return as<std::string_view>(*this, "text in double quotes");
}

Vec2 JsonView::vec2() const {
    return as_vector<Vec2>(*this);
}

Vec3 JsonView::vec3() const {
    return as_vector<Vec3>(*this);
}

std::vector<JsonView> JsonView::items() const {
    const auto array = as<dom::array>(*this, "an array");
    std::vector<JsonView> items;
    items.reserve(array.size());
    for (const dom::element item : array) items.push_back(parsed_->view(item));
    return items;
}

std::vector<JsonMember> JsonView::members() const {
    const auto object = as<dom::object>(*this, "an object");
    std::vector<JsonMember> members;
    members.reserve(object.size());
    for (const auto [key, value] : object) members.push_back({key, parsed_->view(value)});
    return members;
}

JsonView JsonView::at(std::string_view key) const {
    if (const std::optional<JsonView> member = find(key)) return *member;
    for (const JsonMember& member : members()) {
        if (member.key == key) member.value.fail("null where a value should be");
        if (likely_meant(member.key, {&key, 1}))
            fail("unknown key " + in_quotes(member.key), suggest(member.key, {&key, 1}));
    }
    fail(in_quotes(key) + " is missing");
}

std::optional<JsonView> JsonView::find(std::string_view key) const {
    dom::element member;
    if (as<dom::object>(*this, "an object")[key].get(member) != simdjson::SUCCESS || member.is_null())
        return std::nullopt;
    return parsed_->view(member);
}

void JsonView::allow_keys(std::span<const std::string_view> known) const {
    const auto object = as<dom::object>(*this, "an object");
    for (auto member = object.begin(); member != object.end(); ++member) {
        const std::string_view key = member.key();
        if (std::ranges::find(known, key) == known.end()) fail("unknown key " + in_quotes(key), suggest(key, known));
        for (auto earlier = object.begin(); earlier != member; ++earlier)
            if (earlier.key_equals(key)) fail(in_quotes(key) + " is given twice", "keep one");
    }
}

Place JsonView::place() const {
    const std::string path = path_to(*this, parsed_->view(parsed_->tree.root()), parsed_->first_entry).value_or("");
    return {.file = parsed_->name, .entry = path.substr(path.starts_with('.') ? 1 : 0)};
}

void JsonView::fail(std::string problem, std::string remedy) const {
    throw Error(place(), std::move(problem), std::move(remedy));
}

JsonDocument::JsonDocument(Document document) {
    const auto parsed = std::make_shared<ParsedJson>();
    parsed->name = document.name;
    std::string& text = document.bytes;
    text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    dom::parser parser;
    simdjson::error_code fault = parser.allocate(text.size(), limits::json_depth.most + 1);
    if (fault == simdjson::SUCCESS) fault = parsed->tree.allocate(text.size());
    if (fault == simdjson::SUCCESS) {
        // Each of these has room for one item for each byte of the text. A small file would fill little of a huge page.
        if (constexpr std::size_t large = 4 << 20; text.size() > large) {
            prefer_huge_pages(parser.implementation->structural_indexes.get(), sizeof(std::uint32_t) * text.size());
            prefer_huge_pages(parsed->tree.tape.get(), sizeof(std::uint64_t) * text.size());
            prefer_huge_pages(parsed->tree.string_buf.get(), text.size());
        }
        fault = parser.parse_into_document(parsed->tree, text).error();
    }
    // Only then, so that the large files that programs write are not gone through twice.
    if (fault != simdjson::SUCCESS && blank_comments_and_last_commas(text))
        fault = parser.parse_into_document(parsed->tree, text).error();
    if (fault == simdjson::DEPTH_ERROR)
        throw Error({.file = document.name},
                    fmt::format("over the limit of {} {}", limits::json_depth.most, limits::json_depth.what));
    if (fault != simdjson::SUCCESS) throw json_syntax_error(document, simdjson::error_message(fault));
    parsed_ = parsed;
}

void JsonDocument::count_entries_from(std::size_t first) {
    parsed_->first_entry = first;
}

JsonView JsonDocument::root() const {
    return parsed_->view(parsed_->tree.root());
}

} // namespace diorama
