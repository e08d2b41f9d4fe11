#pragma once

#include "wire/model.hpp"

/// Orders that keep neighbours in space together in memory. Drawing then stays in the processor's cache, and a run of
/// triangles is a small patch of surface that can be found hidden as a whole.
namespace diorama::wire {

/// Renumbers the positions along a space-filling curve.
[[nodiscard]] Model order_by_place(Model model);

/// Sorts by the first corner, for a model that is ordered by place.
[[nodiscard]] std::vector<Triangle> order_by_corner(const std::vector<Triangle>& triangles, std::size_t vertex_count);

} // namespace diorama::wire
