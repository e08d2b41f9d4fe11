#pragma once

#include "geometry/vector.hpp"

#include <span>
#include <vector>

namespace diorama::road {

/// A station as one edge of the road sees it. That edge is taken to lie on the left.
struct Joint {
    double length = 0; ///< To the next station.
    double turn = 0;   ///< The tangent of half the turn here, positive towards the edge.
    double reach = 0;  ///< From the centreline to the edge; above zero.
};

/// How far the plain, mitred edge advances beside the segment from `from` to `to`; negative where it runs backwards.
[[nodiscard]] double edge_advance(const Joint& from, const Joint& to);

/// Whether the plain edge folds beside that segment, or nearly.
[[nodiscard]] bool edge_folds(const Joint& from, const Joint& to);

struct EdgePoint {
    Vec2 arm{};      ///< From the station to the edge, over the reach asked for: x ahead, y towards the edge.
    double kept = 1; ///< The share of the reach that is left where the road had to be narrowed.
    bool moved = false;
};

struct UnfoldedEdge {
    std::vector<EdgePoint> points;
    double shortest_step = 0;
};

/// An edge for a stretch of road such that each segment and the edge beside it make a convex quadrilateral.
/// Loops of the plain edge are cut off at their crossing, which keeps the width; where that is not enough, as when a
/// hairpin's legs lie on each other, the inside of the bend is narrowed. `ends_meet` makes both ends come out alike.
/// `first_kept` goes on with the narrowing of the stretch before.
[[nodiscard]] UnfoldedEdge unfold_edge(std::span<const Joint> joints, bool ends_meet, double first_kept = 1);

/// In reaches, how far from a fold its repair may move the edge: enough for a corner of 160 degrees.
inline constexpr double repair_range = 6;

} // namespace diorama::road
