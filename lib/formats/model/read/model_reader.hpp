#pragma once

#include "base/io/input.hpp"
#include "formats/model/model.hpp"

namespace diorama {

/// Reads OBJ, STL or PLY, recognised by content. A file of vertices alone is a point cloud: each becomes a point.
/// The result has at least one element. Throws Error.
[[nodiscard]] Model read_model(Input input);

} // namespace diorama
