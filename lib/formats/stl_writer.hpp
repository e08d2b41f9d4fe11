#pragma once

#include "base/sink.hpp"
#include "geometry/mesh.hpp"

#include <span>

namespace diorama {

/// Writes the triangles of all `meshes` as one binary STL, Z up, on all cores and in bounded memory.
/// Together they have fewer than 2^32 triangles. Use `stream_of` for a whole Mesh.
void write_stl(const Sink& sink, std::span<const MeshStream> meshes);

} // namespace diorama
