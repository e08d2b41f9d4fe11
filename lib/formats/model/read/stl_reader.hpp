#pragma once

#include "base/io/input.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Both readers give one mesh with Z up, in which equal corners share a position. Normals are not read.

/// Each solid is a part. Throws Error, with the line, for a bad vertex and for a file that ends before `endsolid`.
[[nodiscard]] Scene read_text_stl(Input input);

/// Throws Error when the file is shorter than its count of triangles says, or holds a position that is not finite.
[[nodiscard]] Scene read_binary_stl(Input input);

} // namespace diorama
