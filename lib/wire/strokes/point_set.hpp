#pragma once

#include "geometry/vector.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace diorama::wire {

/// Points that are taken away one by one, while the nearest of those left is looked for: a k-d tree that counts what
/// each branch still holds. Points are known by their index in the list that it was made from.
class PointSet {
public:
    explicit PointSet(std::span<const glm::vec2> points);

    [[nodiscard]] bool holds(std::uint32_t index) const { return nodes_[places_[index]].is_there; }
    void remove(std::uint32_t index);

    /// Nothing if none is nearer than `reach`.
    [[nodiscard]] std::optional<std::uint32_t> nearest(glm::vec2 point,
                                                       float reach = std::numeric_limits<float>::infinity()) const;

private:
    /// A branch is a run of nodes, with its root in the middle.
    struct Node {
        glm::vec2 point;
        std::uint32_t index = 0;
        std::uint32_t left = 0; ///< In its branch.
        std::uint8_t axis = 0;
        bool is_there = true;
    };
    struct Search {
        glm::vec2 point;
        float reach_squared;
        std::optional<std::uint32_t> found;
    };

    static void build(std::span<Node> branch);
    static void search(std::span<const Node> branch, glm::vec2 gap, Search& best);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> places_; ///< Of each index in `nodes_`.
};

/// Pairs off points that are less than `reach` apart, each with the nearest that is still free. Returns their indices.
[[nodiscard]] std::vector<std::array<std::uint32_t, 2>> near_pairs(std::span<const glm::vec2> points, float reach);

} // namespace diorama::wire
