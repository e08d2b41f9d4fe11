#pragma once

#include "plant/mesh/outlets.hpp"

#include <bit>

/// The plan of the bark round one axis: a row of rings, with an opening for each side branch.
/// Band `i` is the surface between rings `i` and `i + 1`, and its cell `k` lies between their corners `k` and `k + 1`.
namespace diorama::plant {

/// So that one word has a bit for each corner.
inline constexpr std::uint32_t most_sides = 32;

struct Ring {
    Vec3f centre{0};
    Vec3f tangent{0};
    Vec3f seam{0}; ///< Unit, towards corner 0.
    float radius = 0;
    float distance = 0;               ///< Along the centre line.
    std::uint32_t segment = 0;        ///< The one that it lies on,
    float share = 0;                  ///< and how far along it.
    std::uint32_t sides = 0;          ///< 0 for the point that closes an end.
    std::uint32_t open_cells = 0;     ///< A bit for each, in the band that starts here.
    std::uint32_t unused_corners = 0; ///< A bit for each that lies inside an opening, and has no vertex.
    std::uint32_t first_vertex = 0;

    [[nodiscard]] std::uint32_t vertex_count() const { return vertices_before(std::max(sides, 1U)); }
    [[nodiscard]] std::uint32_t vertices_before(std::uint32_t corner) const {
        if (unused_corners == 0) return corner;
        return corner - static_cast<std::uint32_t>(std::popcount(unused_corners & ((std::uint64_t{1} << corner) - 1)));
    }
};

/// The cosine and the sine of `halves` half steps round a ring of `sides`, up to a whole turn.
[[nodiscard]] glm::vec2 turn_round_ring(std::uint32_t sides, std::uint32_t halves);

/// Unit, from the centre of the ring.
[[nodiscard]] inline Vec3f out_of_ring(const Ring& ring, glm::vec2 turn) {
    return ring.seam * turn.x + glm::cross(ring.tangent, ring.seam) * turn.y;
}

/// Reusable, so that a twig costs no allocation.
class RingPlacer {
public:
    /// The rings stray at most `tolerance` from the line.
    explicit RingPlacer(float tolerance) : tolerance_(tolerance) {}

    /// Rings from `start` to the end of the line, the last a point; and the bands of each outlet. Every band that an
    /// outlet touches has equal rings at its ends, and a cell for each outlet that is at home in it.
    /// With `has_free_start` the first ring is a point too.
    void place(std::vector<Ring>& rings, Centerline& line, float start, bool has_free_start, std::span<Outlet> outlets);

private:
    void find_stations(const Centerline& line, std::span<const Outlet> outlets);
    [[nodiscard]] Ring ring_at(Centerline& line, float distance) const;
    void split_crowded_bands(std::vector<Ring>& rings, Centerline& line, std::span<Outlet> outlets) const;
    void even_out_sides(std::span<Ring> rings, std::span<const Outlet> outlets);

    float tolerance_;
    std::vector<float> stations_;
    std::vector<Vec3> points_;
    std::vector<Vec2> profile_;
    std::vector<std::uint32_t> outlet_counts_;
};

/// Turns the seams with the tube, without twist, from `first_seam` on.
void carry_seam(std::span<Ring> rings, const Vec3f& first_seam);

} // namespace diorama::plant
