#pragma once

#include "maze/walls/plan.hpp"

/// Two ways to tell the inside of a maze from the outside. Each gives a plan with its walls, floor and openings.
namespace diorama::maze {

/// The outside is what lies beyond `box`. An opening is a gap in its edge that is wider than `crack_px`.
[[nodiscard]] FloorPlan inside_box(Bitmap walls, const PixelBox& box, double crack_px);

/// The share of the edge of `box` that is ink.
[[nodiscard]] double walled_share(const Bitmap& ink, const PixelBox& box);

/// If something leans on a straight outer wall from outside, the ink with a gap of a pixel between the two.
[[nodiscard]] std::optional<Bitmap> cut_along_outer_wall(const Bitmap& ink, const std::vector<Region>& pieces,
                                                         Scale scale);

/// The outside is what a disc three corridors wide sweeps as it rolls round `walls`: it is too wide for an opening,
/// and follows any outline. Short `pieces` of the ink that it meets are left out, as they would block an opening.
[[nodiscard]] FloorPlan inside_outline(const Bitmap& ink, const std::vector<Region>& pieces,
                                       const std::vector<const Region*>& walls, Scale scale, double crack_px);

/// The parts of the maze that stick out, and are too small for a disc of `radius_px`.
struct Bulge {
    Region shape;
    double base_px = 0; ///< The length of its joint with the rest.
};
[[nodiscard]] std::vector<Bulge> find_bulges(const FloorPlan& plan, double radius_px);

} // namespace diorama::maze
