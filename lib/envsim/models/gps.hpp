#pragma once

#include "base/limits.hpp"
#include "base/random.hpp"
#include "envsim/search/boundary_index.hpp"

namespace diorama::envsim {

/// All constellations together have fewer in orbit.
inline constexpr Limit satellite_limit{"satellites", 256};

/// The position dilution of precision. Missing for fewer than four satellites, and where they cannot fix a position.
[[nodiscard]] double position_dop(std::span<const Satellite> satellites);

/// Fills in the empty cells of `satellites`, `snr_value` and `dop_value` from the satellites that no boundary hides.
void add_sky_view(const Radio& radio, const BoundaryIndex& boundaries, std::span<const Pose> poses, Table& table);

/// Fills in `gps_x`, `gps_y` and `gps_z` where there is a DOP: the position, off by `range_error_m` x DOP (root mean
/// square, equal in all directions). The error of a pose depends on `random` and its number alone.
void add_gps_noise(double range_error_m, const Random& random, std::span<const Pose> poses, Table& table);

} // namespace diorama::envsim
