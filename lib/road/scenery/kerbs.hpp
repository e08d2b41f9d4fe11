#pragma once

#include "road/surface/junctions.hpp"

namespace diorama::road {

/// The part `kerb`: low ridges on the inside of each bend, and on the outside of its exit, where a car runs wide.
/// They stop at junctions. Their texture runs from 0 to 1 across, and repeats every two of their widths or so.
[[nodiscard]] Mesh build_kerbs(const Spine& spine, const Section& section, const Junctions& junctions);

} // namespace diorama::road
