#pragma once

#include "envsim/site/site.hpp"
#include "geometry/mesh.hpp"

#include <span>

namespace diorama::envsim {

/// The groups `areas` (the edges of their boxes, as lines, so that they hide nothing), `boundaries` (faces),
/// `transmitters` (small crosses) and `track` (lines). Empty groups are left out.
[[nodiscard]] std::vector<Mesh> site_meshes(const Site& site, std::span<const Vec3> track);

} // namespace diorama::envsim
