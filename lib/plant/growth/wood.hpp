#pragma once

#include "plant/growth/season.hpp"

namespace diorama::plant {

/// The pipe model: a segment has the cross-section of all that it carries, times `stoutness` squared, and a ring for
/// each year of its age. Wood never shrinks. Branches then sag under their load, thick wood smooths its kinks, and the
/// trunk leans to the light.
void thicken_and_bend(Organ& organ, const Season& season, double stoutness);

/// Puts every node at the end of its parent, and sets the organ's bounds. Wood that meets the ground or an obstacle
/// runs along it, and dies if it finds no way.
void update_positions(Organ& organ, const Season& season);

} // namespace diorama::plant
