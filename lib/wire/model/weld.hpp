#pragma once

#include "wire/model/model.hpp"

namespace diorama::wire {

/// Merges the positions that are equal (-0 equals 0), and drops those that no element uses.
/// The rest are numbered in the order of their first use.
[[nodiscard]] Model weld(Model model);

/// Also merges positions that differ only by rounding, such as 0 and 1e-17, which would open seams in a surface.
[[nodiscard]] Model close_seams(Model model);

} // namespace diorama::wire
