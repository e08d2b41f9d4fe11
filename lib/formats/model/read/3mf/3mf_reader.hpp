#pragma once

#include "formats/model/read/model_options.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Reads what a 3MF package builds: Z up, in its own unit. The beams of a lattice become lines.
/// Throws Error for a fault, and for a required extension that is not read.
[[nodiscard]] Scene read_3mf(const Document& document, const ModelOptions& options);

} // namespace diorama
