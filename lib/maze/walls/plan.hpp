#pragma once

#include "geometry/vector.hpp"
#include "maze/walls/corridor.hpp"
#include "maze/walls/structure.hpp"

#include <cmath>
#include <optional>

namespace diorama::maze {

/// In corridors: a narrower gap in a wall is a slip of the pen.
inline constexpr double narrowest_passage = 0.4;
/// A wider gap is a passage beyond doubt.
inline constexpr double sure_passage = 0.6;
inline constexpr double fewest_maze_cells = 12;
/// So few prove little, and must be in better order.
inline constexpr double few_cells = 50;

/// A maze as it was understood. What is neither wall nor floor is outside.
struct FloorPlan {
    Bitmap walls;
    Bitmap floor;
    Bitmap closed_cells;         ///< Small parts of the floor that are cut off from the rest. May have no pixels.
    std::vector<Pixel> openings; ///< Gaps in the outer wall with a corridor behind them, each a pixel of the floor.
    Widths corridor;
    double wall_px = 1;
    double joined = 1;    ///< The share of all corridors that lies in the largest part of the floor.
    double length_px = 1; ///< Of the corridors in that part.
    /// The maze has no outer wall of its own, and a frame or a box stands in. A route may then run round the outside.
    bool lacks_outer_wall = false;
    double open_rim_px = 0;      ///< How far the floor borders on the outside.
    bool has_loose_walls = true; ///< Whether any stand free of the outer wall.
    bool has_two_pens = false;   ///< The walls have two widths, as when a drawn route was taken for one.
    bool is_partial = false;     ///< Much ink that looks like these walls lies elsewhere in the picture.

    /// The length of the corridors, in units of their width.
    [[nodiscard]] double cells() const { return length_px / corridor.usual; }
    [[nodiscard]] bool is_outside(Pixel at) const { return !floor.test(at) && !walls.test(at); }
    /// Whether the outer wall has far more gaps than its openings explain.
    [[nodiscard]] bool has_broken_rim() const { return open_rim_px > std::min(15 * corridor.usual, length_px / 4); }
    /// By how much to thicken the walls to close the gaps that are at most `share` of a narrow corridor.
    [[nodiscard]] int closing_radius(double share) const {
        return static_cast<int>(std::round(share * corridor.narrow)) / 2;
    }
};

/// The way out of the maze from a place at its edge.
[[nodiscard]] Vec2 outward_at(Pixel at, const FloorPlan& plan);

/// The nearest pixel of the floor, but for the closed cells, if one lies within `reach_px`.
[[nodiscard]] std::optional<Pixel> nearest_corridor(const FloorPlan& plan, Pixel at, double reach_px);

/// The plan of a maze with corridors of a pixel or two, whose outer wall is the edge of the ink's box; else none.
/// It costs no more than a look at that edge, however large the maze.
[[nodiscard]] std::vector<FloorPlan> lattice_plans(Bitmap& ink);

/// Proposals of which ink is the maze and where its outside begins. `pieces` are the regions of `ink`, at least one.
[[nodiscard]] std::vector<FloorPlan> propose_plans(const Bitmap& ink, const std::vector<Region>& pieces, Scale scale);

} // namespace diorama::maze
