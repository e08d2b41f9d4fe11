#pragma once

#include "wire/linework.hpp"

namespace diorama::wire {

/// Takes out every stretch of line that runs along another, as the front and back of a box do in an elevation, so that
/// a pen draws nothing twice and dashes do not fill each other's gaps. Visible lines win over hidden ones, and then
/// later parts over earlier ones. Lines seen end on go too, unless nothing else is left.
[[nodiscard]] std::vector<Linework> remove_overlaps(std::vector<Linework> parts);

} // namespace diorama::wire
