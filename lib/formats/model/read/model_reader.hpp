#pragma once

#include "formats/model/read/model_options.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Reads OBJ, STL, PLY, glTF, GLB or 3MF, recognised by content. The scene is in the file's own frame and unit, with
/// polygons whole. Its meshes are whole too, and have at least one element between them: in a file of vertices alone,
/// each is a point. Every index names a finite position; positions that no index names may be anything. Throws Error.
[[nodiscard]] Scene read_model(Input input, const ModelOptions& options = {});

} // namespace diorama
