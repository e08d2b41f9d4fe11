#pragma once

#include "base/io/input.hpp"
#include "formats/model/model.hpp"

namespace diorama {

/// Both readers give each corner a position of its own, as the file does, and Z up. Normals are not read.

/// Any number of solids, on all cores. Throws Error, with the line, for a bad vertex or a facet that is cut short.
[[nodiscard]] Model read_text_stl(Input input);

/// Throws Error when the file is shorter than its count of triangles says, or holds a position that is not finite.
[[nodiscard]] Model read_binary_stl(Input input);

} // namespace diorama
