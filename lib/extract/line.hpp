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

/// Points `spacing` pixels apart along a line, with their widths if it has any. Throws Error if they are too many.
[[nodiscard]] Line evenly_spaced(const Line& line, double spacing);

/// The links that pass within `reach` of one of the `places`, each by the point that it leaves, rising.
[[nodiscard]] std::vector<std::size_t> links_near(const Line& line, const std::vector<Vec2>& places, double reach);

/// The share of a path's length that lies in straights longer than a fifth of its extent: near 1 for a frame.
[[nodiscard]] double straight_share(const std::vector<Vec2>& path);

} // namespace diorama::extract
