#include "plant/growth/voxel_grid.hpp"

#include "geometry/box.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

constexpr double most_cells_across = 128;
/// Empty cells on every side, so that the outermost tips see open space beyond them.
constexpr int margin_cells = 3;

} // namespace

VoxelGrid::VoxelGrid(std::span<const Internode> nodes, double cell_m) {
    Box3 bounds;
    for (const Internode& node : nodes) bounds.add(node.position);
    const Vec3 extent = bounds.size();
    cell_m_ = std::max(cell_m, std::max({extent.x, extent.y, extent.z}) / most_cells_across);
    cells_per_m_ = 1 / cell_m_;
    // The seed lies in the middle of a cell, so that no side of the trunk is favoured.
    corner_ = (glm::floor(bounds.low * cells_per_m_) - (margin_cells + 0.5)) * cell_m_;
    size_ = glm::ivec3((bounds.high - corner_) * cells_per_m_) + margin_cells + 1;
    const int count = size_.x * size_.y * size_.z;
    values_.resize(static_cast<std::size_t>(count));
}

Vec3 VoxelGrid::gradient(const Vec3& point) const {
    const float* const cell = &values_[index_of(point)];
    const int layer = size_.x * size_.y;
    return {cell[1] - cell[-1], cell[size_.x] - cell[-size_.x], cell[layer] - cell[-layer]};
}

} // namespace diorama::plant
