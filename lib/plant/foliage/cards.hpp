#pragma once

#include "plant/foliage/canopy.hpp"
#include "plant/foliage/clusters.hpp"
#include "plant/site/obstacles.hpp"

namespace diorama::plant {

inline constexpr std::size_t triangles_per_card = 2;

/// A rectangle that shows a cluster of leaves with their twigs, as they look from in front of it.
struct Card {
    Vec3f centre{0};
    Vec3f right{0}; ///< Unit. `right` x `up` is the front, which looks out of the crown.
    Vec3f up{0};
    glm::vec2 size{0};
    std::uint32_t cluster = 0;
    float light = 1;                  ///< The mean of its leaves'.
    bool is_seen_from_behind = false; ///< As often as from in front.

    // Its picture in the atlas.
    std::uint32_t tile = 0;
    bool is_mirrored = false;

    [[nodiscard]] Vec3f front() const { return glm::cross(right, up); }
    /// Counter-clockwise from the bottom left.
    [[nodiscard]] Vec3f corner(std::uint32_t index) const {
        return centre + right * (size.x * (index == 1 || index == 2 ? 0.5F : -0.5F)) +
               up * (size.y * (index >= 2 ? 0.5F : -0.5F));
    }
    /// Where a point lies on the card: from (0, 0) at the bottom left to (1, 1).
    [[nodiscard]] glm::vec2 place_of(const Vec3f& point) const {
        return glm::vec2{glm::dot(point - centre, right), glm::dot(point - centre, up)} / size + 0.5F;
    }
};

/// The cards that stand for the leaves of one plant.
struct Foliage {
    const Skeleton* skeleton = nullptr;
    const Canopy* canopy = nullptr;
    std::vector<Cluster> clusters;
    std::vector<Card> cards;
    bool is_billboard = false; ///< Whether they show the whole plant above the ground, with all its wood.
};

/// At most `count` cards. Each cluster gets two that cross, so that it has its size from every side. No card passes
/// through an obstacle.
[[nodiscard]] Foliage cluster_cards(const Skeleton& skeleton, const Canopy& canopy, const Obstacles& obstacles,
                                    std::size_t count);

/// Two or three upright planes that cross at the trunk. Where `count` allows, each has a card for either side.
[[nodiscard]] Foliage billboard_cards(const Skeleton& skeleton, const Canopy& canopy, std::size_t count);

} // namespace diorama::plant
