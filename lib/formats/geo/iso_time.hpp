#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace diorama {

/// Unix nanoseconds of an ISO 8601 date and time, such as `2026-05-01T10:00:00.25+02:00`, in the years 1700 to 2200.
/// A blank may stand for the `T`. Without a zone the time is UTC, and a date alone is its midnight.
[[nodiscard]] std::optional<std::int64_t> parse_iso_time(std::string_view text);

} // namespace diorama
