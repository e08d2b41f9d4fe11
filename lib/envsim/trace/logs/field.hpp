#pragma once

// ULog and DataFlash logs describe their own messages, as lists of named fields.

#include "envsim/table.hpp"
#include "envsim/trace/logs/bytes.hpp"

#include <algorithm>
#include <optional>

namespace diorama::envsim {

enum class FieldType { int8, uint8, int16, uint16, int32, uint32, int64, float32, float64, other };

struct Field {
    std::string name;
    FieldType type = FieldType::other;
    std::size_t offset = 0;
    std::size_t size = 0; ///< Of one value.
    double divisor = 1;

    /// Missing if the message is too short, or the field is no number.
    [[nodiscard]] double in(std::string_view message) const {
        if (offset + size > message.size()) return missing;
        switch (type) {
        case FieldType::int8: return value_at<std::int8_t>(message, offset);
        case FieldType::uint8: return value_at<std::uint8_t>(message, offset);
        case FieldType::int16: return value_at<std::int16_t>(message, offset) / divisor;
        case FieldType::uint16: return value_at<std::uint16_t>(message, offset) / divisor;
        case FieldType::int32: return value_at<std::int32_t>(message, offset) / divisor;
        case FieldType::uint32: return value_at<std::uint32_t>(message, offset) / divisor;
        case FieldType::int64: return static_cast<double>(value_at<std::int64_t>(message, offset));
        case FieldType::float32: return value_at<float>(message, offset);
        case FieldType::float64: return value_at<double>(message, offset);
        default: return missing;
        }
    }
};

/// The field that has the earliest of these names. If there is none, one that is always missing.
[[nodiscard]] inline Field find_field(const std::vector<Field>& fields, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
        if (const auto found = std::ranges::find(fields, name, &Field::name); found != fields.end()) return *found;
    return {};
}

/// A field's value as a count of ticks. Microseconds of Unix time are still exact in a double.
[[nodiscard]] inline std::optional<std::int64_t> as_ticks(double value) {
    return std::abs(value) < 0x1p62 ? std::optional(static_cast<std::int64_t>(value)) : std::nullopt;
}

} // namespace diorama::envsim
