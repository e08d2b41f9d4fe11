#pragma once

#include "formats/model/read/model_options.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Reads the `vertex`, `face`, `tristrips` and `edge` elements of a PLY file, in text or either byte order, as one mesh
/// with Y up. Its appearance is the colours of vertices or of faces, and one texture.
/// Throws Error, with the line or the element, for a file cut short, a bad index and a bad vertex that is used.
[[nodiscard]] Scene read_ply(Document document, const ModelOptions& options);

} // namespace diorama
