#pragma once

#include "base/error.hpp"
#include "base/io/input.hpp"

namespace diorama {

/// Says where and why `document` is not JSON. simdjson, which is fast, knows only the `rough_reason`.
[[nodiscard]] Error json_syntax_error(const Document& document, std::string_view rough_reason);

} // namespace diorama
