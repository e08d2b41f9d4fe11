#include "plant/growth/voxel_grid.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// Empty cells on every side, so that the outermost tips see open space beyond them.
constexpr int margin_cells = 3;

} // namespace

VoxelGrid::VoxelGrid(const Box<Vec3f>& bounds, double cell_m, int most_across) {
    const Vec3f extent = bounds.size();
    const float longest = std::max({extent.x, extent.y, extent.z});
    cell_m_ = std::max(static_cast<float>(cell_m), longest / static_cast<float>(most_across));
    cells_per_m_ = 1 / cell_m_;
    // The seed lies in the middle of a cell, so that no side of the trunk is favoured.
    corner_ = (glm::floor(bounds.low * cells_per_m_) - (margin_cells + 0.5F)) * cell_m_;
    size_ = glm::ivec3((bounds.high - corner_) * cells_per_m_) + margin_cells + 1;
    inner_ = {corner_ + cell_m_, corner_ + Vec3f(size_ - 1) * cell_m_};
    const int count = size_.x * size_.y * size_.z;
    values_.resize(static_cast<std::size_t>(count));
}

float VoxelGrid::smooth_at(const Vec3f& point) const {
    const Vec3f place = glm::clamp((point - corner_) * cells_per_m_ - 0.5F, Vec3f(0), Vec3f(size_ - 2));
    const glm::ivec3 low(place);
    const Vec3f share = place - Vec3f(low);
    const int layer = size_.x * size_.y;
    const float* const cell = values_.data() + (low.x + size_.x * low.y + layer * low.z);
    const auto along_row = [&](int start) { return glm::mix(cell[start], cell[start + 1], share.x); };
    const auto in_layer = [&](int start) { return glm::mix(along_row(start), along_row(start + size_.x), share.y); };
    return glm::mix(in_layer(0), in_layer(layer), share.z);
}

Vec3f VoxelGrid::centre_of(std::size_t index) const {
    const int at = static_cast<int>(index);
    return corner_ + (Vec3f(glm::ivec3{at % size_.x, at / size_.x % size_.y, at / size_.x / size_.y}) + 0.5F) * cell_m_;
}

Vec3f VoxelGrid::gradient(const Vec3f& point) const {
    const float* const cell = &values_[index_of(point)];
    const int layer = size_.x * size_.y;
    return {cell[1] - cell[-1], cell[size_.x] - cell[-size_.x], cell[layer] - cell[-layer]};
}

} // namespace diorama::plant
