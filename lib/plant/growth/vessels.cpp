#include "plant/growth/vessels.hpp"

#include "base/maths.hpp"
#include "plant/directions.hpp"

#include <algorithm>
#include <array>

namespace diorama::plant {
namespace {

constexpr std::size_t sectors = 12;
/// The share of a drain that is still felt one node further up, and the nodes after which it is forgotten.
constexpr double persistence = 0.7;
constexpr int remembered_nodes = 4;

const std::array<Vec2, sectors> sector_sides = [] {
    std::array<Vec2, sectors> sides{};
    for (std::size_t sector = 0; sector < sectors; ++sector) {
        const auto [sin, cos] = maths::sin_cos_deg(360.0 * static_cast<double>(sector) / sectors);
        sides[sector] = {cos, sin};
    }
    return sides;
}();

} // namespace

Vec3 richest_side(std::span<const Internode> nodes, const Internode& node, const Species& species, const Vec3& turn) {
    const Vec3 first = square_to(node.direction, turn);
    const Vec3 second = glm::cross(node.direction, first);

    std::array<double, sectors> richness{};
    for (std::size_t sector = 0; sector < sectors; ++sector) {
        const double rise = glm::dot(sector_sides[sector], {first.z, second.z});
        richness[sector] = 1 - species.gravity.bud_bias * std::max(-rise, rise / 2);
    }
    double drain = species.cells.depletion;
    std::uint32_t below = node.parent;
    for (int step = 0; step < remembered_nodes && below != 0 && nodes[below].order == node.order; ++step) {
        const Vec2 drained{glm::dot(nodes[below].bud_side, first), glm::dot(nodes[below].bud_side, second)};
        for (std::size_t sector = 0; sector < sectors; ++sector) {
            const double nearness = (1 + glm::dot(sector_sides[sector], drained)) / 2;
            richness[sector] *= 1 - drain * maths::square(maths::square(nearness));
        }
        drain *= persistence;
        below = nodes[below].parent;
    }
    const Vec2 side = sector_sides[static_cast<std::size_t>(std::ranges::max_element(richness) - richness.begin())];
    return first * side.x + second * side.y;
}

} // namespace diorama::plant
