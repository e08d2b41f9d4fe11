#pragma once

#include "geometry/scene.hpp"

namespace diorama::wire {

/// A point among the vertices of a scene that lies far from (0, 0, 0), as one in map coordinates does. Else zero.
[[nodiscard]] Vec3 nearby_origin(const Scene& scene);

} // namespace diorama::wire
