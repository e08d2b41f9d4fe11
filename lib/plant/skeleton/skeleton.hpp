#pragma once

#include "plant/directions.hpp"
#include "plant/species/look.hpp"

#include <cstdint>
#include <memory>
#include <string>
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
    Vec3f stalk{0};
    Vec3f along{0};            ///< From the stalk to the point.
    Vec3f across{0};           ///< From the midrib to the edge; `across` x `along` is the upper side.
    std::uint32_t segment = 0; ///< The index of the one that bears it.

    [[nodiscard]] Vec3f middle() const { return stalk + along / 2.F; }
    /// Of the rectangle round it.
    [[nodiscard]] float area() const { return 2 * glm::length(glm::cross(across, along)); }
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
    Look look;
};

class Obstacles;

/// A plant at its place in the world.
struct Tree {
    Skeleton skeleton;
    Vec3 place{0};
    std::string name;                           ///< Empty unless it is one of a stand.
    std::string species;                        ///< As its row in the stand calls it.
    std::shared_ptr<const Obstacles> obstacles; ///< As seen from its seed. May be null.
};

/// Of the highest wood above the seed.
[[nodiscard]] double height_of(const Skeleton& skeleton);

/// The longest side of the box round the wood, roots aside.
[[nodiscard]] double extent_of(const Skeleton& skeleton);

/// In full detail the bark strays this share of the plant's extent from the wood: a pixel on a screen 2500 wide.
inline constexpr double finest_tolerance = 4e-4;

} // namespace diorama::plant
