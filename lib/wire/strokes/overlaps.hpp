#pragma once

#include "wire/visibility/linework.hpp"

namespace diorama::wire {

/// Takes out every stretch of line that runs along another, as the front and back of a box do in an elevation, so that
/// a pen draws nothing twice and dashes do not fill each other's gaps. Visible lines win over hidden ones, and then
/// later layers over earlier ones. Lines seen end on go too, unless nothing else is left.
void remove_overlaps(std::span<Linework> layers);

} // namespace diorama::wire
