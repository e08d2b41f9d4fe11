#pragma once

#include "geometry/scene.hpp"

namespace diorama::wire {

enum class Shape { cube, pyramid, tetrahedron, sphere, torus, grid };

/// A built-in model, upright for `up`, about the origin and about 20 across. The cube's corners lie at +-10.
[[nodiscard]] Scene make_shape(Shape shape, UpAxis up);

} // namespace diorama::wire
