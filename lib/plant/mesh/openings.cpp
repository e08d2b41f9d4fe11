#include "plant/mesh/openings.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// An opening is this much wider than its branch, which leaves room for a collar.
constexpr double collar_room = 1.15;

/// How many columns of a ring an outlet covers: never more than half.
std::uint32_t columns_wanted(const Ring& ring, const Outlet& outlet) {
    const double sine = std::min(1.0, collar_room * outlet.radius / ring.radius);
    if (ring.sides < 4) return 1;
    const auto columns = static_cast<std::uint32_t>(std::lround(maths::asin(sine) / maths::pi * ring.sides));
    return std::clamp(columns, 1U, ring.sides / 2);
}

} // namespace

void Openings::cut(std::span<const Ring> rings, std::span<const Outlet> outlets) {
    bands_.clear();
    std::uint32_t cells = 0;
    for (const Ring& ring : rings) {
        bands_.push_back({.first_cell = cells, .cells = ring.sides, .spare = ring.sides});
        cells += ring.sides;
    }
    is_open_.assign(cells, 0);
    for (const Outlet& outlet : outlets) --bands_[home_band(rings, outlet)].spare;
    openings_.clear();
    for (const Outlet& outlet : outlets) openings_.push_back(open(rings, outlet));
}

/// Starts from the free cell nearest to the outlet, and widens and lengthens the block while there is room.
Opening Openings::open(std::span<const Ring> rings, const Outlet& outlet) {
    const std::uint32_t home = home_band(rings, outlet);
    const Ring& ring = rings[home];
    const double angle =
        maths::atan2(glm::dot(outlet.side, glm::cross(ring.tangent, ring.seam)), glm::dot(outlet.side, ring.seam));
    const double place = (angle / (2 * maths::pi) + 1) * ring.sides;
    const bool leans_on = place - std::floor(place) >= 0.5;
    const auto column_before = [&](std::uint32_t column, std::uint32_t steps) {
        return (column + ring.sides - steps) % ring.sides;
    };

    ++bands_[home].spare;
    const std::uint32_t nearest = static_cast<std::uint32_t>(place) % ring.sides;
    Opening block{.first_band = home, .first_column = nearest};
    for (std::uint32_t attempt = 1; !take(block); ++attempt) {
        const std::uint32_t steps = (attempt + 1) / 2;
        block.first_column =
            (attempt % 2 == 1) == leans_on ? (nearest + steps) % ring.sides : column_before(nearest, steps);
    }
    const std::uint32_t wanted = columns_wanted(ring, outlet);
    for (std::uint32_t attempt = 1; attempt < wanted; ++attempt) {
        const bool onward = (attempt % 2 == 1) == leans_on;
        const std::uint32_t column =
            onward ? (block.first_column + block.columns) % ring.sides : column_before(block.first_column, 1);
        if (!take({home, 1, column, 1})) continue;
        ++block.columns;
        if (!onward) block.first_column = column;
    }
    const auto [first, last] = bands_under(rings, outlet);
    while (block.first_band + block.bands <= last &&
           take({block.first_band + block.bands, 1, block.first_column, block.columns}))
        ++block.bands;
    while (block.first_band > first && take({block.first_band - 1, 1, block.first_column, block.columns})) {
        --block.first_band;
        ++block.bands;
    }
    return block;
}

/// Opens a block of one band, if all its cells are free and can be spared.
bool Openings::take(const Opening& block) {
    Band& band = bands_[block.first_band];
    const auto cell = [&](std::uint32_t step) -> std::uint8_t& {
        return is_open_[band.first_cell + (block.first_column + step) % band.cells];
    };
    if (band.spare < block.columns) return false;
    for (std::uint32_t step = 0; step < block.columns; ++step)
        if (cell(step) != 0) return false;
    for (std::uint32_t step = 0; step < block.columns; ++step) cell(step) = 1;
    band.spare -= block.columns;
    return true;
}

} // namespace diorama::plant
