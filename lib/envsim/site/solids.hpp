#pragma once

#include "envsim/site/site.hpp"
#include "geometry/scene_objects.hpp"

namespace diorama::envsim {

struct FoundSolids {
    std::vector<Solid> solids;
    std::vector<std::uint32_t> of_triangle; ///< `none` for a triangle of an open surface.
};

/// The connected parts of an object that enclose something. Each is a solid by itself, so parts may overlap.
[[nodiscard]] FoundSolids find_solids(const SceneObject& object);

} // namespace diorama::envsim
