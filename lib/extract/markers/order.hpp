#pragma once

#include "extract/trace/trace.hpp"

namespace diorama::extract {

/// The places that a course must visit: the start first, the goal last if there is one, the rest in raster order.
struct Markers {
    std::vector<Vec2> points;
    std::vector<bool> is_guide;
    bool has_goal = false;

    [[nodiscard]] std::size_t size() const { return points.size(); }
    [[nodiscard]] bool is_goal(std::size_t index) const { return has_goal && index + 1 == size(); }
    [[nodiscard]] double from_start(std::size_t index) const { return glm::distance(points[0], points[index]); }
};

/// A way through all the markers. A loop sets out for the nearer marker.
struct Order {
    std::vector<std::size_t> markers; ///< The start first, and any goal last.
    std::vector<bool> doubtful;       ///< For each place in `markers`, whether the link to the next might be wrong.
    double lead = 2;                  ///< By how much the next best order costs more, in marker spacings, up to 2.
};

/// For each marker, the one or two that are linked to it, or none.
using Chains = std::vector<std::vector<std::size_t>>;

/// Makes a ring of markers begin at the start, and end at the goal if that is beside it or else set out for the nearer.
void begin_at_start(std::vector<std::size_t>& ring, const Markers& markers);

/// Along each chain, and from its end to the nearest end of another. Any goal must be linked to the start.
[[nodiscard]] std::vector<std::size_t> ring_through(const Markers& markers, const Chains& chains);

/// The markers as they lie along the line drawn under them, any that lie off it put where they add least length.
/// Nothing where the line does not explain them: many lie off it, a guide does, or the goal does not come last.
[[nodiscard]] std::optional<Order> line_order(const Markers& markers, const Trace& trace);

/// The order of least length and turning that can be found: a guess, bettered until no exchange of two or three links
/// helps. A link is doubtful where such an exchange would cost next to nothing. Links are cheaper on `ink`.
[[nodiscard]] Order smoothest_order(const Markers& markers, const Bitmap& ink);

/// Always on to the nearest marker not yet visited, and of equals to the first in raster order; the goal comes last.
/// Links that double back are doubtful: that is how this rule collects the markers that it has missed.
[[nodiscard]] Order nearest_order(const Markers& markers);

} // namespace diorama::extract
