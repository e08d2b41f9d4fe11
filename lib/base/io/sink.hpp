#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace diorama {

/// Where a writer sends its bytes. A call may be a system call, so send large pieces. Throws Error when a write fails.
using Sink = std::function<void(std::string_view)>;

/// A sink that gathers its bytes in `text`.
[[nodiscard]] inline Sink append_to(std::string& text) {
    return [&text](std::string_view bytes) { text += bytes; };
}

} // namespace diorama
