#pragma once

#include "road/recording/noise.hpp"

/// Smoothing splines along a recording. Their `length` is about how far a fix pulls the line towards itself: waves
/// much shorter than six times that are gone, and much longer ones are kept whole.
namespace diorama::road {

/// The lengths at which `noise` leaves no bend and no slope that a driver would feel.
[[nodiscard]] double plan_smoothing_for(const FixNoise& noise);
[[nodiscard]] double height_smoothing_for(const FixNoise& noise);
/// The same for an error in height that wanders, and gains a variance of `drift` in each metre.
[[nodiscard]] double height_smoothing_for_drift(double drift);

/// Where the line would then miss the fixes by more than their `deviation` explains, as in a real corner, it is
/// smoothed less. Without one, it is smoothed evenly.
void smooth_plan(Fixes& fixes, bool closed, double length, double deviation = 0);

void smooth_heights(Fixes& fixes, bool closed, double length);

/// A receiver's height leaps when it finds other satellites, and drifts during a stop. This spreads out the steps that
/// are too steep for any road, and leaves out single heights that are far off.
void ease_height_steps(Fixes& fixes, double deviation);

} // namespace diorama::road
