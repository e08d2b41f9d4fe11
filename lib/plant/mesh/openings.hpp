#pragma once

#include "plant/mesh/tube.hpp"

namespace diorama::plant {

/// A block of cells. Columns wrap round; all its rings have the same number of sides.
struct Opening {
    std::uint32_t first_band = 0;
    std::uint32_t bands = 1;
    std::uint32_t first_column = 0;
    std::uint32_t columns = 1;

    [[nodiscard]] std::uint32_t rim_size() const { return 2 * (bands + columns); }
};

/// Shares out the cells of a tube among its side branches, and marks them in the rings. Each outlet gets an opening, as
/// near to its place and its size as the others leave room for.
void cut_openings(std::vector<Opening>& openings, std::span<Ring> rings, std::span<const Outlet> outlets);

} // namespace diorama::plant
