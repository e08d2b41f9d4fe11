#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama {

/// With each `%20` and the like turned into its byte (RFC 3986).
[[nodiscard]] std::string percent_decoded(std::string_view uri);

/// The bytes that a `data:` URI holds (RFC 2397), or nothing for any other URI. Throws Error for broken base64.
[[nodiscard]] std::optional<std::string> data_of_uri(std::string_view uri);

/// RFC 4648.
[[nodiscard]] std::string to_base64(std::string_view bytes);

} // namespace diorama
