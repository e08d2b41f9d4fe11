#pragma once

#include "base/io/sink.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// Writes the triangles of a scene, fewer than 2^32, as one binary STL, Z up, on all cores and in bounded memory.
/// STL has only single precision. Throws Error, at the end, if the scene lies so far from the origin that this spoils
/// it. Returns a warning if the scene is so large that it is rounded by over a millimetre wherever it lies.
std::optional<std::string> write_stl(const Sink& sink, const Scene& scene);

} // namespace diorama
