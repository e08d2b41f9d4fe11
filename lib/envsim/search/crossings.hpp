#pragma once

// A boundary is crossed when the straight line between two poses takes the drone from one side of it to the other.
// A pose exactly on a boundary stays on the side that it came from: a landing is no crossing, but a wall is crossed
// even if a sample happens to fall on it. A pose a little under the ground stands on it.

#include "envsim/search/boundary_index.hpp"

#include <map>

namespace diorama::envsim {

/// The step to a pose meets a boundary. Sides are as `Face::side_of` gives them.
struct Contact {
    std::size_t row = 0;
    std::uint32_t boundary = none;
    int side_before = 0;
    int side_after = 0;
    Vec3 point{};
    double fraction = 0;
    bool is_touchdown = false; ///< The face is level, and the leg goes no deeper under it than logs drift.
};

/// In order of rows, then of the way flown. The poses need their motion.
[[nodiscard]] std::vector<Contact> find_contacts(const BoundaryIndex& boundaries, const Poses& poses);

/// Tells crossings from touches. It takes the batches of a trace in order.
class CrossingCounter {
public:
    /// Keeps only the contacts that complete a crossing, and fills in `crossed` with their number for each located
    /// pose.
    void count(std::vector<Contact>& contacts, Table& table);

private:
    std::map<std::uint32_t, int> arrival_sides_; ///< For each boundary on which the drone rests.
};

} // namespace diorama::envsim
