#pragma once

#include "geometry/vector.hpp"

#include <vector>

namespace diorama::extract {

/// A way along the middle of the road, in pixels.
struct Line {
    std::vector<Vec2> points;
    std::vector<double> widths; ///< At each point; empty if nothing is known of them.
    bool closed = false;

    /// The index of the point nearest to `place`, the first of equals.
    [[nodiscard]] std::size_t nearest(Vec2 place) const;

    /// Makes a loop begin at this point.
    void begin_at(std::size_t index);
    /// A loop keeps its first point.
    void reverse();
    /// Drops the points after this one, which opens a loop.
    void end_at(std::size_t index);
};

} // namespace diorama::extract
