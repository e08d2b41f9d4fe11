#pragma once

#include "draw/coverage.hpp"

namespace diorama::wire {

/// How lines grow fainter where they crowd together, as they do in the distance. A line on its own keeps its strength.
struct Fading {
    double most_ink = 0.3; ///< The share of the paper that lines cover before they fade.
    double least_strength = 0.25;
};

/// As `cover_lines`, with each stretch as faint as the crowd round it calls for.
void cover_fading_lines(Image& plane, std::span<const Stroke> strokes, const Pen& pen, const Fading& fading);

} // namespace diorama::wire
