#include "plant/mesh/openings.hpp"

#include <array>
#include <cmath>

namespace diorama::plant {
namespace {

/// An opening is this much wider than its branch, which leaves room for a collar.
constexpr float collar_room = 1.15F;

/// The bits of `count` columns from `first` on, round a ring.
std::uint32_t column_bits(std::uint32_t first, std::uint32_t count, std::uint32_t sides) {
    const std::uint64_t bits = ((std::uint64_t{1} << count) - 1) << first % sides;
    return static_cast<std::uint32_t>((bits | bits >> sides) & ((std::uint64_t{1} << sides) - 1));
}

/// Opens a block, if all its cells are free.
bool take(std::span<Ring> rings, const Opening& block) {
    const std::span<Ring> bands = rings.subspan(block.first_band, block.bands);
    const std::uint32_t bits = column_bits(block.first_column, block.columns, bands.front().sides);
    if (std::ranges::any_of(bands, [&](const Ring& ring) { return (ring.open_cells & bits) != 0; })) return false;
    for (Ring& ring : bands) ring.open_cells |= bits;
    return true;
}

/// The outlet's direction in the plane of its ring: unit, with x towards the seam.
glm::vec2 heading_of(const Outlet& outlet, const Ring& ring) {
    return unit_or(
        glm::vec2{glm::dot(outlet.side, ring.seam), glm::dot(outlet.side, glm::cross(ring.tangent, ring.seam))},
        glm::vec2{1, 0});
}

/// The cosine of the angle between a column and the heading.
float facing(std::uint32_t column, std::uint32_t sides, glm::vec2 heading) {
    return glm::dot(turn_round_ring(sides, 2 * column + 1), heading);
}

Opening nearest_free_cell(std::span<Ring> rings, const Outlet& outlet) {
    Ring& ring = rings[outlet.home_band];
    const glm::vec2 heading = heading_of(outlet, ring);
    std::uint32_t best = 0;
    float best_facing = -2;
    for (std::uint32_t column = 0; column < ring.sides; ++column) {
        const float cosine = facing(column, ring.sides, heading);
        if ((ring.open_cells >> column & 1) != 0 || cosine <= best_facing) continue;
        best = column;
        best_facing = cosine;
    }
    ring.open_cells |= 1U << best;
    return {.first_band = outlet.home_band, .first_column = best};
}

/// Adds a column that lies under the branch, on the nearer side that is free. An opening is at most half the ring.
bool widen(Opening& block, std::span<Ring> rings, const Outlet& outlet) {
    const Ring& ring = rings[outlet.home_band];
    if (2 * (block.columns + 1) > ring.sides) return false;
    const glm::vec2 heading = heading_of(outlet, ring);
    const float sine = std::min(0.98F, collar_room * outlet.radius / ring.radius);
    const std::uint32_t before = (block.first_column + ring.sides - 1) % ring.sides;
    std::array columns{before, (block.first_column + block.columns) % ring.sides};
    if (facing(columns[1], ring.sides, heading) > facing(before, ring.sides, heading))
        std::swap(columns[0], columns[1]);
    for (const std::uint32_t column : columns) {
        if (facing(column, ring.sides, heading) < std::sqrt(1 - sine * sine)) return false;
        if (!take(rings, {block.first_band, block.bands, column, 1})) continue;
        ++block.columns;
        if (column == before) block.first_column = before;
        return true;
    }
    return false;
}

bool lengthen(Opening& block, std::span<Ring> rings, const Outlet& outlet) {
    const auto take_band = [&](std::uint32_t band) {
        return take(rings, {band, 1, block.first_column, block.columns});
    };
    const std::uint32_t before = block.bands;
    if (block.first_band + block.bands <= outlet.last_band && take_band(block.first_band + block.bands)) ++block.bands;
    if (block.first_band > outlet.first_band && take_band(block.first_band - 1)) {
        --block.first_band;
        ++block.bands;
    }
    return block.bands > before;
}

} // namespace

void cut_openings(std::vector<Opening>& openings, std::span<Ring> rings, std::span<const Outlet> outlets) {
    openings.clear();
    for (const Outlet& outlet : outlets) openings.push_back(nearest_free_cell(rings, outlet));
    // They grow in turns, so that neighbours share the room between them.
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (std::size_t index = 0; index < outlets.size(); ++index) {
            if (widen(openings[index], rings, outlets[index])) has_grown = true;
            if (lengthen(openings[index], rings, outlets[index])) has_grown = true;
        }
    }
    for (const Opening& block : openings)
        for (Ring& ring : rings.subspan(block.first_band + 1, block.bands - 1))
            ring.unused_corners |= column_bits(block.first_column + 1, block.columns - 1, ring.sides);
}

} // namespace diorama::plant
