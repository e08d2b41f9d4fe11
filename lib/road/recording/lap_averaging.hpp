#pragma once

#include "road/recording/lap_finding.hpp"

namespace diorama::road {

struct MeanLap {
    Fixes fixes;       ///< A loop of evenly spaced points, which starts where the recording joins it.
    double passes = 0; ///< How often the recording covers a place, on average.
    double spread = 0; ///< The standard deviation of the passes about their middle, across the road.
    double drift = 0;  ///< The variance that the error in height of one pass gains in a metre.
};

/// The mean of all passes of `fixes` along a repeated `lap` of `line`, which is the same fixes smoothed.
/// A pass counts for less where it strays from the others, and not at all in the pits or the wrong way round.
[[nodiscard]] MeanLap average_laps(const Fixes& fixes, const Fixes& line, const Lap& lap);

/// Spreads over a loop the height by which its end misses its start.
void close_heights(Fixes& loop);

} // namespace diorama::road
