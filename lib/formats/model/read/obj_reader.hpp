#pragma once

#include "base/io/input.hpp"
#include "formats/model/model.hpp"

namespace diorama {

/// Reads the `v`, `f`, `l` and `p` statements of a Wavefront OBJ file, on all cores, and passes over all others.
/// Throws Error, with the line, for a bad index and for a bad vertex that is used.
[[nodiscard]] Model read_obj(Input input);

} // namespace diorama
