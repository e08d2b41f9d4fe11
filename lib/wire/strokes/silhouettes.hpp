#pragma once

#include "wire/visibility/linework.hpp"

namespace diorama::wire {

/// Adds the silhouettes to the other strokes.
void tidy_silhouettes(Linework& linework);

} // namespace diorama::wire
