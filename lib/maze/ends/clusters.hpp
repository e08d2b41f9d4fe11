#pragma once

#include "geometry/box.hpp"
#include "vision/regions.hpp"

#include <functional>

namespace diorama::maze {

/// Beyond that many pieces, the picture is simply busy.
inline constexpr std::size_t most_pieces = 600;
/// Anything smaller has no shape to speak of.
inline constexpr int smallest_shape_px = 6;

/// The pieces that make one sign, from left to right.
struct Cluster {
    Box2 box;
    std::vector<const Region*> pieces;
};

[[nodiscard]] inline Box2 bounds(const Region& piece) {
    return {piece.low, piece.high};
}

/// Groups the pieces that `are_near`. There are no groups in a busy picture.
[[nodiscard]] std::vector<Cluster> clusters_of(const std::vector<const Region*>& pieces,
                                               const std::function<bool(const Region&, const Region&)>& are_near);

} // namespace diorama::maze
