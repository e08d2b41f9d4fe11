#pragma once

#include "plant/growth/plant.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

struct Parts {
    bool roots = true;
    bool leaves = false;
};

/// The plant as it stands, its trunk flaring into its roots. The choice of parts never changes the wood.
[[nodiscard]] Skeleton skeleton_of(const Plant& plant, const Species& species, const Parts& parts);

} // namespace diorama::plant
