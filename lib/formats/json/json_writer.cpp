#include "formats/json/json_writer.hpp"

#include "base/text/number_text.hpp"
#include "base/text/parse_number.hpp"

#include <nlohmann/json.hpp>

namespace diorama {
namespace {

using Tree = nlohmann::ordered_json;

/// nlohmann's own digits for a double are not always the shortest: 0.3 may come out as 0.30000000000000004.
std::string plain_text(const Tree& value) {
    if (value.is_number_float()) {
        std::array<char, number_room> text{};
        return {text.data(), std::to_chars(text.begin(), text.end(), value.get<double>()).ptr};
    }
    return value.dump(-1, ' ', false, Tree::error_handler_t::replace);
}

bool fits_one_line(const Tree& value) {
    return value.empty() || (value.is_array() && std::ranges::all_of(value, &Tree::is_primitive));
}

/// `margin` is the line end and indent that the value's own line starts with; empty for no layout at all.
void write_tree(std::string& text, const Tree& value, const std::string& margin) {
    if (value.is_primitive()) {
        text += plain_text(value);
        return;
    }
    const bool spread = !margin.empty() && !fits_one_line(value);
    const std::string inner = spread ? margin + "  " : "";
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin()) text += spread || margin.empty() ? "," : ", ";
        text += inner;
        if (value.is_object()) text += plain_text(item.key()) + (spread ? ": " : ":");
        write_tree(text, *item, inner);
    }
    if (spread) text += margin;
    text += value.is_array() ? ']' : '}';
}

} // namespace

Json::Json() : value_(std::make_unique<Tree>()) {}
Json::Json(bool value) : value_(std::make_unique<Tree>(value)) {}
Json::Json(std::string_view text) : value_(std::make_unique<Tree>(text)) {}

Json::Json(double value, int decimals) : Json() {
    const std::string text = number_text(value, decimals);
    if (const auto integer = parse_number<std::int64_t>(text)) {
        *value_ = *integer;
    } else if (const auto rounded = parse_number(text)) {
        *value_ = *rounded;
    }
}

Json::Json(const Json& other) : value_(std::make_unique<Tree>(*other.value_)) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
    value_ = std::move(other.value_);
    return *this;
}

Json Json::whole(std::int64_t value) {
    Json json;
    *json.value_ = value;
    return json;
}

Json Json::array() {
    Json json;
    *json.value_ = Tree::array();
    return json;
}

Json Json::object() {
    Json json;
    *json.value_ = Tree::object();
    return json;
}

Json& Json::push(Json item) {
    value_->push_back(std::move(*item.value_));
    return *this;
}

Json& Json::set(std::string_view key, Json value) {
    (*value_)[std::string(key)] = std::move(*value.value_);
    return *this;
}

std::string Json::pretty() const {
    std::string text;
    write_tree(text, *value_, "\n");
    return text + '\n';
}

std::string Json::compact() const {
    std::string text;
    write_tree(text, *value_, "");
    return text;
}

} // namespace diorama
