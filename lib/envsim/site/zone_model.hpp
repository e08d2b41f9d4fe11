#pragma once

// hakoniwa-envsim's environment_model.json: a base, and zones that change its wind and GPS strength, on a grid.

#include "envsim/site/site.hpp"
#include "formats/json/json_reader.hpp"

namespace diorama::envsim {

/// Takes the scene's place on the globe from the model, if it has one.
void read_zone_home(const JsonView& model, Site& site);

/// Makes an area of each cell, with the air at its centre, by the site's rules. Throws Error with the entry at fault.
void read_zones(const JsonView& model, Site& site);

} // namespace diorama::envsim
