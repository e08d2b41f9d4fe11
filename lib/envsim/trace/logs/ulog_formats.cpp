#include "envsim/trace/logs/ulog_formats.hpp"

#include "base/limits.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <array>

namespace diorama::envsim {
namespace {

constexpr Limit ulog_format_limit{"formats in a ULog", 10'000};
constexpr int deepest_nesting = 16;
constexpr std::size_t largest_message = UINT16_MAX;

struct BasicType {
    std::string_view name;
    FieldType type;
    std::size_t size;
};

constexpr std::array<BasicType, 12> basic_types{{{"int8_t", FieldType::int8, 1},
                                                 {"uint8_t", FieldType::uint8, 1},
                                                 {"int16_t", FieldType::int16, 2},
                                                 {"uint16_t", FieldType::uint16, 2},
                                                 {"int32_t", FieldType::int32, 4},
                                                 {"uint32_t", FieldType::uint32, 4},
                                                 {"int64_t", FieldType::int64, 8},
                                                 {"uint64_t", FieldType::int64, 8},
                                                 {"float", FieldType::float32, 4},
                                                 {"double", FieldType::float64, 8},
                                                 {"bool", FieldType::uint8, 1},
                                                 {"char", FieldType::other, 1}}};

} // namespace

void UlogFormats::define(std::string_view text) {
    const std::string_view name = take_until(text, ':');
    texts_.emplace(name, text);
    ulog_format_limit.enforce(static_cast<double>(texts_.size()));
}

const UlogFormats::Layout* UlogFormats::layout_of(std::string_view name, int depth) {
    const auto text = texts_.find(name);
    if (text == texts_.end() || depth > deepest_nesting) return nullptr;
    // A format that holds itself finds its own entry still empty.
    const auto [entry, is_new] = layouts_.try_emplace(text->first);
    if (is_new) entry->second = lay_out(text->second, depth);
    return entry->second ? &*entry->second : nullptr;
}

std::optional<UlogFormats::Layout> UlogFormats::lay_out(std::string_view fields, int depth) {
    Layout layout;
    while (fields.find(' ') != std::string_view::npos) {
        std::string_view name = trim(take_until(fields, ';'));
        std::string_view array = take_until(name, ' ');
        const std::string_view type = take_until(array, '[');
        const std::optional<std::uint16_t> count = array.empty() ? 1 : take_number<std::uint16_t>(array);
        const auto* const basic = std::ranges::find(basic_types, type, &BasicType::name);
        const Layout* const nested = basic == basic_types.end() ? layout_of(type, depth + 1) : nullptr;
        if (!count || (basic == basic_types.end() && nested == nullptr)) return std::nullopt;
        const std::size_t size = nested != nullptr ? nested->size : basic->size;
        for (std::size_t i = 0; i < std::min<std::size_t>(*count, 3) && nested == nullptr; ++i) {
            const std::string index = array.empty() ? "" : '[' + std::to_string(i) + ']';
            layout.fields.push_back({std::string(name) + index, basic->type, layout.size + i * size, size});
        }
        layout.size += size * *count;
        if (!name.starts_with("_padding")) layout.logged_size = layout.size;
        if (layout.size > largest_message) return std::nullopt;
    }
    return layout;
}

} // namespace diorama::envsim
