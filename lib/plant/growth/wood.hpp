#pragma once

#include "plant/growth/plant.hpp"

namespace diorama::plant {

/// The pipe model: a segment has the cross-section of all that it carries, times `stoutness` squared, and a ring for
/// each year of its age. Wood never shrinks.
void thicken(Organ& organ, const Species& species, int year, double stoutness);

/// Lets branches sag under their load and thick wood smooth its kinks, and puts every node at the end of its parent.
/// Returns the height of the organ.
double update_positions(Organ& organ, const Species& species);

} // namespace diorama::plant
