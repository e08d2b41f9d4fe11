#pragma once

#include "envsim/search/boundary_index.hpp"

#include <functional>

namespace diorama::envsim {

/// Far enough that lines of sight to it are as good as parallel.
inline constexpr double orbit_height_m = 2e7;

/// What a drone must see: a mast at a point, or a satellite in a direction.
struct Beacon {
    Vec3 place{};
    bool is_direction = false;
};

/// Marks where on the legs the shadow of each face begins and ends, and where they are nearest to a mast.
/// Legs are passed over unless `matters` holds for a box round them.
void mark_shadows(const BoundaryIndex& boundaries, const Poses& poses, const Beacon& beacon,
                  const std::function<bool(const Box3&)>& matters, std::vector<LegMark>& marks);

} // namespace diorama::envsim
