#pragma once

#include "extract/line.hpp"
#include "vision/bitmap.hpp"

#include <array>

namespace diorama::extract {

/// A stretch of the middle line between two nodes, which may be the same one. It has at least two points.
struct Edge {
    std::array<std::size_t, 2> nodes{};
    std::vector<Vec2> points;

    [[nodiscard]] double length() const;
};

/// One end of an edge, as seen from its node.
struct Arm {
    std::size_t edge = 0;
    std::size_t end = 0; ///< 0 where the edge's points begin, 1 where they end.

    bool operator==(const Arm&) const = default;
    [[nodiscard]] Arm opposite() const { return {edge, 1 - end}; }
};

/// The arms at each node.
using Arms = std::vector<std::vector<Arm>>;

/// The middle lines of a drawing. Nodes are only numbers: the tips of lines, and the junctions where they meet.
struct Network {
    std::size_t node_count = 0;
    std::vector<Edge> edges;

    [[nodiscard]] Arms arms() const;
    [[nodiscard]] double length() const;

    [[nodiscard]] std::size_t node_of(Arm arm) const { return edges[arm.edge].nodes[arm.end]; }
    /// The other arms at the node of this one.
    [[nodiscard]] std::vector<Arm> beside(const Arms& arms, Arm arm) const;
    /// The point `distance` along an arm, or its far end.
    [[nodiscard]] Vec2 point_on(Arm arm, double distance) const;
    /// The direction in which an arm leads away from its node, between two distances along it.
    [[nodiscard]] Vec2 heading_of(Arm arm, double from, double to) const;

    /// Cuts up to `distance` off an arm, but never more than two fifths of its edge.
    void trim(Arm arm, double distance);
    /// Removes the edges that are flagged, and then makes one edge of any two that are alone at a node.
    void remove(const std::vector<bool>& unwanted);
};

/// The lines of a thinned bitmap.
[[nodiscard]] Network network_of(const Bitmap& skeleton);

} // namespace diorama::extract
