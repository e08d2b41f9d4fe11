#pragma once

#include "base/image.hpp"

#include <optional>

namespace diorama::maze {

/// If a smaller picture lies on a plain ground, as in a window or between black bars, a copy in which the paper of that
/// picture covers all round it.
[[nodiscard]] std::optional<Image> without_surroundings(const Image& image);

} // namespace diorama::maze
