#pragma once

#include "extract/input/drawing.hpp"
#include "extract/verify/edge_map.hpp"
#include "extract/verify/leftovers.hpp"

namespace diorama::extract {

/// What is seen along a course. Those that begin with "Of" are shares, from 0 to 1.
struct Measures {
    double widths_long = 0;
    double turns = 0;             ///< All its bends added up, in full circles: 1 for an oval.
    double wiggles = 0;           ///< The same with the small ones too.
    double straight = 0;          ///< Of its length, in long straights such as a frame has.
    double upright = 0;           ///< Of its length, that runs along a row or a column of pixels.
    double round = 0;             ///< Of its length, that lies on one circle.
    double explained = 0;         ///< Of the edges in the picture.
    double explained_of_bold = 0; ///< The same without those that are much fainter than its own.
    double odds = 0;              ///< How many times denser the edges are along it than elsewhere.
    double bounded = 0;           ///< Of its two sides, that have an edge somewhere near.
    double sharp = 0;             ///< Of its two sides, that have an edge just there.
    double uniform = 0;           ///< Of its length, that is of the same material as the stretch before.
    double bare = 0;              ///< Of its length, that leaves the road for the ground.
    double steady = 0;            ///< Of its length, that has the usual width.
    double lopsided = 0;          ///< Of its length, that has different ground on its two sides.
    double twinned = 0;           ///< Of its length, that has another line at one distance, on one side only.
    double guessed = 0;           ///< Of its length, that jumps gaps or shares a stroke with itself.
    Leftovers left;
};

[[nodiscard]] Measures measure(const Trace& trace, const Drawing& drawing, const EdgeMap& edges);

} // namespace diorama::extract
