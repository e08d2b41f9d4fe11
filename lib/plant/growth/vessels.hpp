#pragma once

#include "plant/growth/plant.hpp"

#include <span>

namespace diorama::plant {

/// The side of a new node on which its bud forms: where the ring of vessels is richest. The buds below have drained
/// their own sides, so branches alternate though no angle is set; and gravity disfavours the top and the underside.
/// `turn` is any vector, and decides between sides that are equally good.
[[nodiscard]] Vec3f richest_side(std::span<const Internode> nodes, const Internode& node, const Species& species,
                                 const Vec3f& turn);

} // namespace diorama::plant
