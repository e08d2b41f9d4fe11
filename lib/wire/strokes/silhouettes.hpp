#pragma once

#include "wire/visibility/linework.hpp"

namespace diorama::wire {

/// Makes the silhouettes smooth and unbroken, and moves them to the other strokes.
///
/// Along the edges of a fine mesh, a silhouette zigzags towards the eye and away. What is seen of it is a row of
/// scraps, each of which comes out from behind the one before, while that one runs on a little as a spur. The scraps
/// are joined and the spurs cut off. Where a mesh is coarse, as a turned part is, its lines stay exactly where they
/// are.
void tidy_silhouettes(Linework& linework, Precision precision);

} // namespace diorama::wire
