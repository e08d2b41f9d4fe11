#pragma once

#include "plant/growth/voxel_grid.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

/// The leaves of a plant as one soft body, by which each of them is lit.
class Canopy {
public:
    explicit Canopy(const Skeleton& skeleton);

    /// How bright a leaf is here, in linear light: 1 in the open, less under other leaves.
    [[nodiscard]] float light_at(const Vec3f& point) const;
    /// The same for wood, whose shade is lighter.
    [[nodiscard]] float bark_light_at(const Vec3f& point) const { return (1 + light_at(point)) / 2; }

    /// Unit: out of the crown and out of the nearest bough, and a little upward.
    [[nodiscard]] Vec3f normal_at(const Vec3f& point) const;

private:
    Box<Vec3f> bounds_;
    VoxelGrid sky_;
};

/// The grey that multiplies a texture by this much light.
[[nodiscard]] Color shade_color(float light);

} // namespace diorama::plant
