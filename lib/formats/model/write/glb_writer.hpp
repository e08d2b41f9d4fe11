#pragma once

#include "base/io/sink.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Writes the triangles, lines, nodes, materials and textures of a scene as binary glTF 2.0, with Y up.
/// A mesh far from the origin keeps its precision: its node's translation holds the offset. Wind is TEXCOORD_1,
/// and the colours of vertices are COLOR_0.
/// The transforms of nodes have no shear. Throws Error if the file would pass 4 GB, which the format cannot hold.
void write_glb(const Sink& sink, const Scene& scene);

} // namespace diorama
