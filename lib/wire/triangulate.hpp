#pragma once

#include "formats/model/model.hpp"

namespace diorama::wire {

/// Triangles that cover the faces of a welded model. Faces may be concave, bent, or joined to their holes by a cut.
/// Of a face that crosses itself, the cover is only approximate. No triangle has a vertex twice.
[[nodiscard]] std::vector<Triangle> triangulate(const Model& model);

} // namespace diorama::wire
