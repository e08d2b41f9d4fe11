#pragma once

#include "plant/skeleton/near_pairs.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

/// Where two segments come nearest.
struct Contact {
    Vec2 shares{0};  ///< Along each of them.
    Vec3 apart{0};   ///< From the first to the second.
    double lack = 0; ///< How much further apart they must be; not above 0 if they have room.
};

/// Finds the wood of one organ that lacks room. The joints may move meanwhile, by up to `leeway` times their room.
class Contacts {
public:
    /// The bark strays `tolerance` from the wood. The two arms of a fork cannot be apart at once: they need only
    /// `fork_spread` of the way along the wood between them.
    Contacts(std::span<const Segment> segments, double tolerance, double fork_spread);

    /// The pairs that could come to touch. `leeway` holds for the segments that `may_move` flags.
    [[nodiscard]] std::vector<IndexPair> pairs_within_reach(float leeway, std::span<const std::uint8_t> may_move) const;

    [[nodiscard]] Contact between(std::uint32_t a, std::uint32_t b) const;

    /// The radius that a segment takes up.
    [[nodiscard]] float room_of(std::uint32_t index) const { return wood_[index].room; }
    /// Where its joint was at the start.
    [[nodiscard]] Vec3 home_of(std::uint32_t index) const { return wood_[index].end; }
    /// Whether it is the thickest child of its parent.
    [[nodiscard]] bool is_main(std::uint32_t index) const { return main_child_[wood_[index].parent] == index; }

private:
    struct Wood {
        Vec3f start{0};
        Vec3f end{0};
        float room = 0;
        std::uint32_t parent = 0;
    };

    [[nodiscard]] double needed(std::uint32_t a, std::uint32_t b, Vec2 shares) const;

    std::span<const Segment> segments_;
    double fork_spread_;
    std::vector<Wood> wood_;
    std::vector<float> way_; ///< From the seed to each joint, along the wood.
    std::vector<std::uint32_t> main_child_;
};

} // namespace diorama::plant
