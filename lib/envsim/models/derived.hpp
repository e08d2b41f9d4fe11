#pragma once

#include "envsim/trace/poses.hpp"

namespace diorama::envsim {

struct Air {
    double pressure_pa = missing;
    double density_kg_m3 = missing;
};

/// The standard atmosphere over a sea level with the given temperature and pressure, up to 20 km.
[[nodiscard]] Air air_at(double altitude_m, double sea_level_temperature_c, double sea_level_atm);

struct DerivedOptions {
    double elevation_m = 0; ///< Of the site's z = 0, above the sea.
    double rotor_radius_m = 0.1;
};

/// Fills in `pressure_pa`, `air_density`, `airspeed` and `ground_effect`. `airspeed` needs the poses' motion.
void add_derived(const DerivedOptions& options, const Poses& poses, Table& table);

void add_wind_speed(Table& table);

} // namespace diorama::envsim
