#pragma once

#include "geometry/vector.hpp"

#include <cstdint>
#include <span>
#include <vector>

/// The plan of the bark round one axis: a row of rings, with an opening for each side branch.
/// Band `i` is the surface between rings `i` and `i + 1`, and its cell `k` lies between their corners `k` and `k + 1`.
namespace diorama::plant {

struct Centerline {
    std::vector<Vec3> points;
    std::vector<double> radii;
    std::vector<double> distances;

    [[nodiscard]] double length() const { return distances.back(); }
    [[nodiscard]] Vec3 point_at(double distance) const;
    [[nodiscard]] double radius_at(double distance) const;
    /// Averaged over the wood's own thickness, so that the rings of a thick bend do not cut one another.
    [[nodiscard]] Vec3 tangent_at(double distance, double radius) const;
};

struct Ring {
    double distance = 0; ///< Along the centre line.
    double radius = 0;
    Vec3 centre{0};
    Vec3 tangent{0};
    Vec3 seam{0};            ///< Unit, towards corner 0.
    std::uint32_t sides = 0; ///< 0 for the point that closes an end.
};

/// Where a side branch wants to leave.
struct Outlet {
    std::uint32_t axis = 0;
    double from = 0; ///< Distances along the parent.
    double to = 0;
    Vec3 side{0}; ///< Unit, out of the parent.
    double radius = 0;
    double start = 0; ///< How far along the branch it is clear of the parent.
};

/// A block of cells. Columns wrap round; all its rings have the same number of sides.
struct Opening {
    std::uint32_t first_band = 0;
    std::uint32_t bands = 1;
    std::uint32_t first_column = 0;
    std::uint32_t columns = 1;
};

/// Rings from `start` to the end of the line, which stray at most `tolerance` from it. The last is a point.
/// Every band that an outlet touches has equal rings at its ends, and at least one cell for each such outlet.
void place_rings(std::vector<Ring>& rings, const Centerline& line, double start, std::span<const Outlet> outlets,
                 double tolerance);

/// Turns the seams with the tube, without twist, from `first_seam` on.
void carry_seam(std::span<Ring> rings, const Vec3& first_seam);

/// The first and the last band that an outlet touches.
[[nodiscard]] std::pair<std::uint32_t, std::uint32_t> bands_under(std::span<const Ring> rings, const Outlet& outlet);

/// The band that holds the middle of an outlet.
[[nodiscard]] std::uint32_t home_band(std::span<const Ring> rings, const Outlet& outlet);

} // namespace diorama::plant
