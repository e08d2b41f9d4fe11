#pragma once

#include "extract/markers/order.hpp"

namespace diorama::extract {

/// What a tour of four or more markers costs, in pixels: its length, more where it leaves the ink, and its turns.
/// A tour is always a ring: a goal is tied to the start by a link too cheap to cut, at whose ends turns are free.
struct TourCost {
    /// `ink` is heeded only if most markers lie on it. `places` must outlive this.
    TourCost(const Markers& places, const Bitmap& ink);

    [[nodiscard]] double link(std::size_t from, std::size_t to) const;
    [[nodiscard]] double turn(std::size_t before, std::size_t at, std::size_t after) const;

    const Markers& markers;
    std::vector<std::vector<std::size_t>> neighbours; ///< Those to which each might be linked. The relation is mutual.
    double spacing = 0;                               ///< The mean distance from a marker to its nearest.
    std::optional<Bitmap> near_ink;
};

/// A cheap tour from the start, with any goal last. Neighbours settle which two links each marker wants by passing
/// messages (min-sum belief propagation, as Bayati, Shah and Sharma use it for matchings), in linear time.
[[nodiscard]] std::vector<std::size_t> guess_tour(const TourCost& cost);

} // namespace diorama::extract
