#pragma once

#include "formats/model/read/model_options.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Reads the default scene of a glTF 2.0 or GLB file, as it stands before any animation: Y up, in metres.
/// Throws Error for a fault, and for a required extension that is not read and may change the shape. Warns of others.
[[nodiscard]] Scene read_gltf(Document document, const ModelOptions& options);

} // namespace diorama
