#pragma once

#include "plant/growth/plant.hpp"

#include <span>
#include <vector>

namespace diorama::plant {

/// Values on cubic cells round an organ, x running fastest. Outside, a point reads the nearest cell.
class VoxelGrid {
public:
    /// All zero. The cells are larger than `cell_m` only where the organ is so vast that there would be too many.
    VoxelGrid(std::span<const Internode> nodes, double cell_m);

    [[nodiscard]] double cell_m() const { return cell_m_; }
    [[nodiscard]] glm::ivec3 size() const { return size_; }
    [[nodiscard]] std::span<float> values() { return values_; }

    [[nodiscard]] float& at(const Vec3& point) { return values_[index_of(point)]; }
    [[nodiscard]] double at(const Vec3& point) const { return values_[index_of(point)]; }

    /// The differences between the cells on either side of the point's.
    [[nodiscard]] Vec3 gradient(const Vec3& point) const;

private:
    [[nodiscard]] std::size_t index_of(const Vec3& point) const {
        const glm::ivec3 cell(glm::clamp((point - corner_) * cells_per_m_, Vec3(1), Vec3(size_ - 2)));
        const int index = cell.x + size_.x * (cell.y + size_.y * cell.z);
        return static_cast<std::size_t>(index);
    }

    double cell_m_;
    double cells_per_m_;
    Vec3 corner_{0};
    glm::ivec3 size_{0};
    std::vector<float> values_;
};

} // namespace diorama::plant
