#pragma once

#include "base/io/input.hpp"
#include "formats/model/model.hpp"

namespace diorama {

/// Reads the `vertex`, `face`, `tristrips` and `edge` elements of a PLY file, in text or either byte order.
/// Throws Error, with the line or the element, for a file cut short, a bad index and a bad vertex that is used.
[[nodiscard]] Model read_ply(Document document);

} // namespace diorama
