#pragma once

#include "extract/trace/trace.hpp"
#include "extract/verify/edge_map.hpp"

namespace diorama::extract {

/// What is seen along a traced course. Those that begin with "Of" are shares, from 0 to 1.
struct Measures {
    double widths_long = 0;
    double turns = 0;       ///< Its large bends added up, in full circles: 1 for an oval.
    double small_turns = 0; ///< The same with the small ones too.
    double kinks = 0;       ///< How often it turns by more than 70 degrees within half a width.
    double upright = 0;     ///< Of its length, that runs along a row or a column of pixels.
    double round = 0;       ///< Of its length, that lies on one circle.
    double mirrored = 0;    ///< Of its length, that meets itself when it is flipped left to right, or top to bottom.
    double guessed = 0;     ///< Of its length, that jumps gaps or shares a stroke with itself.

    EdgeMap::Shares explained; ///< Of the edges in the picture.
    double of_material = 0;    ///< Of the pixels that were taken for road.
    double bounded = 0;        ///< Of its two sides, that have an edge somewhere near.
    double sharp = 0;          ///< Of its two sides, that have an edge just there.
    double texture = 0;        ///< How much the ground beside it varies, with the step at its edges as 1.
    double uniform = 0;        ///< Of its length, that is of the same material as the stretch before.
    double centred = 0;        ///< Of its length, where the road looks the same to the left and to the right.
    double steady = 0;         ///< Of its length, that has the usual width.
    double between_areas = 0;  ///< Of its length, that has different ground on its two sides.

    // Lines like the course that it leaves out, in lengths of the course.
    double branches = 0;        ///< Those that join it and lead far away or are very long, as no pit lane is.
    double wide_roads = 0;      ///< Those that join it, and are wider than it or as wide and dead ends.
    double turns_off = 0;       ///< At how many of their ends it makes a sharp turn.
    bool has_other_way = false; ///< Whether it does so at a branch that joins it again, and is as likely a way.
    double other_line = 0;      ///< The longest separate one, unless that is a frame.
};

[[nodiscard]] Measures measure(const Trace& trace, const Image& image, const EdgeMap& edges);

} // namespace diorama::extract
