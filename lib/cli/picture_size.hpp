#pragma once

#include "cli/values.hpp"

#include <optional>

namespace diorama::cli {

/// The value of `--size`, in pixels: `WxH`, or one number for the longer side, which leaves the shape to the tool.
struct PictureSize {
    int longer_side = 0;
    std::optional<glm::ivec2> sides;
};

/// Refuses a size past the limits on a picture that is written.
[[nodiscard]] Kind<PictureSize> picture_size();

} // namespace diorama::cli
