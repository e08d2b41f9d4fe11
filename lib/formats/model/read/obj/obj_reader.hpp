#pragma once

#include "formats/model/read/model_options.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Reads a Wavefront OBJ file, on all cores, as one mesh with Y up. Parts take the names of its objects, or of its
/// groups where it has no more than one object. Throws Error, with the line, for a bad index, for a bad vertex that is
/// used, and for a last statement that is cut short.
[[nodiscard]] Scene read_obj(Input input, const ModelOptions& options);

} // namespace diorama
