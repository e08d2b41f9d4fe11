#pragma once

#include "envsim/search/boundary_index.hpp"

namespace diorama::envsim {

/// Fills in the empty cells of `dbm_value` with the power received from the strongest transmitter: free-space loss
/// over the first metre (Friis), log-distance loss beyond it, and `wall_loss_db` for each wall in the way.
/// `transmitter` is that one, or the first of equals.
void add_received_power(const Radio& radio, const BoundaryIndex& boundaries, std::span<const Pose> poses, Table& table);

/// Marks where on the legs a wall comes into the way or leaves it, and where they are nearest to a transmitter.
/// Transmitters that could not reach `least_dbm` there are left out.
void mark_radio_changes(const Radio& radio, const BoundaryIndex& boundaries, const Poses& poses, double least_dbm,
                        std::vector<LegMark>& marks);

} // namespace diorama::envsim
