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

/// Fills in the empty cells of `pressure_pa` and `air_density`.
void add_atmosphere(const DerivedOptions& options, std::span<const Pose> poses, Table& table);

/// The poses need their motion.
void add_airspeed(const Poses& poses, Table& table);

/// Hakoniwa's share of the thrust that a surface throws back: 1 at contact, 0.35 at one rotor radius.
void add_ground_effect(const DerivedOptions& options, Table& table);

/// The distance at which the ground effect is `ratio`.
[[nodiscard]] double distance_of_ground_effect(const DerivedOptions& options, double ratio);

} // namespace diorama::envsim
