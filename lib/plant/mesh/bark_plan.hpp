#pragma once

#include "plant/mesh/openings.hpp"

namespace diorama::plant {

struct Detail {
    double tolerance = 0;      ///< How far the surface may stray from the wood, in metres.
    std::vector<bool> is_kept; ///< For each axis. What grows from one that is not kept has no bark either.
};

/// How many elements a mesh has, or where a piece of it starts.
struct MeshCounts {
    std::uint32_t vertices = 0;
    std::uint32_t normals = 0;
    std::uint32_t uvs = 0;
    std::size_t triangles = 0;
};

/// Where the bark of an axis joins that of its parent.
struct Socket {
    std::uint32_t piece = 0; ///< Of the parent. The opening counts its bands from that piece's first ring.
    Opening opening{.bands = 0, .columns = 0}; ///< Empty for an axis without a parent, or without bark.
    float start = 0;                           ///< Along the axis: where it is clear of all else.
    bool is_snug = false; ///< Whether the opening is so like the branch that it can stand for the first ring.
    Vec3f outward{0};
    Vec3f down_parent{0};
};

struct Tube {
    std::uint32_t axis = 0;
    std::uint32_t first_ring = 0;
    std::uint32_t ring_count = 0;
};

/// All that decides the bark, in a small share of its memory. The pieces hold runs of axes, parents first.
struct BarkPlan {
    struct Piece {
        std::vector<Tube> tubes;
        std::vector<Ring> rings; ///< They count their vertices from the piece's first.
        MeshCounts size;
        MeshCounts start;

        [[nodiscard]] const Ring& ring_of(std::uint32_t vertex) const {
            return *(std::ranges::upper_bound(rings, vertex - start.vertices, {}, &Ring::first_vertex) - 1);
        }
    };

    std::vector<Piece> pieces;
    std::vector<Socket> sockets; ///< For each axis.
    MeshCounts size;

    [[nodiscard]] const Piece& piece_of(std::uint32_t vertex) const {
        return *(std::ranges::upper_bound(pieces, vertex, {}, [](const Piece& piece) { return piece.start.vertices; }) -
                 1);
    }
};

/// Plans one closed surface round the wood: each branch grows out of an opening in its parent. A trunk without roots
/// is cut level, a little under the ground. Only a gap in an L-system makes a second body.
[[nodiscard]] BarkPlan plan_bark(const Skeleton& skeleton, const Axes& axes, const Detail& detail);

} // namespace diorama::plant
