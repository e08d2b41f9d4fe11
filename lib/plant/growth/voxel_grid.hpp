#pragma once

#include "geometry/box.hpp"
#include "plant/directions.hpp"

#include <span>
#include <vector>

namespace diorama::plant {

/// Values on cubic cells that fill a box, x running fastest. Outside, a point reads the nearest cell.
class VoxelGrid {
public:
    /// All zero. The cells are larger than `cell_m` only where more than `most_across` would span the box.
    VoxelGrid(const Box<Vec3f>& bounds, double cell_m, int most_across = 128);

    [[nodiscard]] float cell_m() const { return cell_m_; }
    [[nodiscard]] glm::ivec3 size() const { return size_; }
    [[nodiscard]] std::span<float> values() { return values_; }
    [[nodiscard]] std::span<const float> values() const { return values_; }

    [[nodiscard]] bool contains(const Vec3f& point) const { return inner_.contains(point); }
    [[nodiscard]] float& at(const Vec3f& point) { return values_[index_of(point)]; }
    [[nodiscard]] float at(const Vec3f& point) const { return values_[index_of(point)]; }

    /// Interpolated between the middles of the cells.
    [[nodiscard]] float smooth_at(const Vec3f& point) const;

    /// The middle of the cell of `values()[index]`.
    [[nodiscard]] Vec3f centre_of(std::size_t index) const;

    /// The differences between the cells on either side of the point's.
    [[nodiscard]] Vec3f gradient(const Vec3f& point) const;

private:
    [[nodiscard]] std::size_t index_of(const Vec3f& point) const {
        const glm::ivec3 cell = glm::clamp(glm::ivec3((point - corner_) * cells_per_m_), glm::ivec3(1), size_ - 2);
        const int index = cell.x + size_.x * (cell.y + size_.y * cell.z);
        return static_cast<std::size_t>(index);
    }

    float cell_m_;
    float cells_per_m_;
    Vec3f corner_{0};
    glm::ivec3 size_{0};
    Box<Vec3f> inner_; ///< All but the outermost cells.
    std::vector<float> values_;
};

} // namespace diorama::plant
