#pragma once

#include "base/limits.hpp"
#include "envsim/search/boundary_index.hpp"

namespace diorama::envsim {

/// All constellations together have fewer in orbit.
inline constexpr Limit satellite_limit{"satellites", 256};

/// The position dilution of precision. Missing for fewer than four satellites, and where they cannot fix a position.
[[nodiscard]] double position_dop(std::span<const Satellite> satellites);

/// Fills in the empty cells of `satellites`, `snr_value` and `dop_value` from the satellites that no boundary hides.
void add_sky_view(const Radio& radio, const BoundaryIndex& boundaries, std::span<const Pose> poses, Table& table);

/// Marks where on the legs a satellite goes out of view or comes back.
void mark_sky_changes(const Radio& radio, const BoundaryIndex& boundaries, const Poses& poses,
                      std::vector<LegMark>& marks);

} // namespace diorama::envsim
