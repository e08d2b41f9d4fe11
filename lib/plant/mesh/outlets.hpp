#pragma once

#include "plant/mesh/centerline.hpp"

namespace diorama::plant {

/// Where a side branch comes out of its parent's bark.
struct Outlet {
    std::uint32_t axis = 0;
    float radius = 0;
    float middle = 0; ///< Along the parent.
    float half_length = 0;
    Vec3f side{0};   ///< Out of the parent.
    float sine = 1;  ///< Of the angle at which it leaves.
    float exit = 0;  ///< How far along the branch its centre line comes out,
    float start = 0; ///< and how far it is clear of the parent and of the branches beside it.

    // Set when the parent has its rings.
    std::uint32_t first_band = 0;
    std::uint32_t home_band = 0; ///< Holds the middle.
    std::uint32_t last_band = 0;
};

/// The outlets of the kept children of the axis `parent`, whose bark runs along `line` from `start`, in their order
/// along it. A twig that thick wood has wholly grown over has none.
void find_outlets(std::vector<Outlet>& outlets, const Skeleton& skeleton, const Axes& axes, std::uint32_t parent,
                  const Centerline& line, float start, const std::vector<bool>& is_kept);

} // namespace diorama::plant
