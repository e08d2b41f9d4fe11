#pragma once

#include "wire/model/model.hpp"

/// Orders that keep neighbours in space together in memory. Drawing then stays in the processor's cache, and a run of
/// triangles is a small patch of surface that can be found hidden as a whole.
namespace diorama::wire {

/// The place of a cell along Morton's space-filling curve. Each coordinate is below 1024.
[[nodiscard]] inline std::uint32_t morton_code(glm::uvec3 cell) {
    cell = (cell | cell << 16U) & 0x030000FFU;
    cell = (cell | cell << 8U) & 0x0300F00FU;
    cell = (cell | cell << 4U) & 0x030C30C3U;
    cell = (cell | cell << 2U) & 0x09249249U;
    return cell.x | cell.y << 1 | cell.z << 2;
}

/// Renumbers the positions along that curve.
[[nodiscard]] Model order_by_place(Model model);

/// Sorts what `triangulate` gives by the first vertex, for a model that is ordered by place.
[[nodiscard]] std::vector<Triangle> order_by_place(const std::vector<Triangle>& triangles, const Model& model);

} // namespace diorama::wire
