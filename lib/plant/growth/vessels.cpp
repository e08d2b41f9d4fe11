#include "plant/growth/vessels.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace diorama::plant {
namespace {

constexpr std::size_t sectors = 12;
constexpr std::uint32_t sector_bits = 15;
/// The share of a drain that is still felt one node further up, and the nodes after which it is forgotten.
constexpr float persistence = 0.7F;
constexpr int remembered_nodes = 4;

constexpr float cos_30 = std::numbers::sqrt3_v<float> / 2;
constexpr std::array<float, sectors> sector_x{1, cos_30, 0.5, 0, -0.5, -cos_30, -1, -cos_30, -0.5, 0, 0.5, cos_30};
constexpr std::array<float, sectors> sector_y{0, 0.5, cos_30, 1, cos_30, 0.5, 0, -0.5, -cos_30, -1, -cos_30, -0.5};

} // namespace

Vec3f richest_side(std::span<const Internode> nodes, const Internode& node, const Species& species, const Vec3f& turn) {
    const Vec3f first = square_to(node.direction, turn);
    const Vec3f second = glm::cross(node.direction, first);

    const auto bud_bias = static_cast<float>(species.gravity.bud_bias);
    std::array<float, sectors> richness{};
    for (std::size_t sector = 0; sector < sectors; ++sector) {
        const float rise = sector_x[sector] * first.z + sector_y[sector] * second.z;
        // All of a fall counts, and half of a rise.
        richness[sector] = 1 - bud_bias * (3 * std::abs(rise) - rise) / 4;
    }
    auto drain = static_cast<float>(species.cells.depletion);
    std::uint32_t below = node.parent;
    for (int step = 0; step < remembered_nodes && below != 0 && nodes[below].order == node.order; ++step) {
        const float drained_x = glm::dot(nodes[below].bud_side, first);
        const float drained_y = glm::dot(nodes[below].bud_side, second);
        for (std::size_t sector = 0; sector < sectors; ++sector) {
            const float nearness = (1 + sector_x[sector] * drained_x + sector_y[sector] * drained_y) / 2;
            richness[sector] *= 1 - drain * (nearness * nearness) * (nearness * nearness);
        }
        drain *= persistence;
        below = nodes[below].parent;
    }
    // Richness is not negative, so its bits sort as it does. With the sector in the lowest of them, finding the best
    // takes no jump that the processor would have to guess.
    std::uint32_t best = 0;
    for (std::uint32_t sector = 0; sector < sectors; ++sector)
        best = std::max(best, (std::bit_cast<std::uint32_t>(std::abs(richness[sector])) & ~sector_bits) | sector);
    best &= sector_bits;
    return first * sector_x[best] + second * sector_y[best];
}

} // namespace diorama::plant
