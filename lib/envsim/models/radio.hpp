#pragma once

#include "envsim/search/boundary_index.hpp"

namespace diorama::envsim {

/// Fills in the empty cells of `dbm_value` with the power received from the strongest transmitter: free-space loss
/// over the first metre (Friis), log-distance loss beyond it, and `wall_loss_db` for each boundary in the way.
void add_received_power(const Radio& radio, const BoundaryIndex& boundaries, std::span<const Pose> poses, Table& table);

} // namespace diorama::envsim
