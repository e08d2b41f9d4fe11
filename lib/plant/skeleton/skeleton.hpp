#pragma once

#include "base/color.hpp"
#include "geometry/vector.hpp"

#include <cstdint>
#include <vector>

/// A finished plant, as the simulation or an L-system hands it to the outputs. Metres, Z up, the seed at the origin.
namespace diorama::plant {

/// The wood from the end of its parent to `end`.
struct Segment {
    Vec3 end{0};
    double radius = 0;        ///< 0 for a gap, which only an L-system can leave.
    double light = 1;         ///< How well it is lit, from 0 to 1.
    std::uint32_t parent = 0; ///< An index.
    std::uint32_t id = 0;
    int born = 0;  ///< The year.
    int order = 0; ///< 0 on the trunk and the taproot, 1 on their branches, and so on.
    bool is_root = false;
    bool is_sprout = false; ///< The first segment of a shoot from old wood.
    bool hangs = false;
};

struct Leaf {
    Vec3 stalk{0};
    Vec3 along{0};  ///< From the stalk to the point.
    Vec3 across{0}; ///< From the midrib to the edge; `across` x `along` is the upper side.
};

struct Pot {
    double radius = 0; ///< 0 in open ground.
    double depth = 0;
};

struct Skeleton {
    std::vector<Segment> segments; ///< Parents first. The first is the seed: it has no length, and is its own parent.
    std::vector<Leaf> leaves;
    std::vector<Vec2> buttresses; ///< Where the main roots leave the trunk; the length of each is its share of them.
    bool has_ground = true;
    Pot pot;
    Color bark_color{74, 59, 46};
    Color leaf_color{95, 143, 58};
};

/// Of the highest wood above the seed.
[[nodiscard]] double height_of(const Skeleton& skeleton);

/// The longest side of the box round the wood.
[[nodiscard]] double extent_of(const Skeleton& skeleton);

} // namespace diorama::plant
