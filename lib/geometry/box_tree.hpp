#pragma once

#include "geometry/box.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace diorama {

/// 0, 1 or 2; the first of equals.
[[nodiscard]] int longest_axis(const Box3& box);

/// A bounding volume hierarchy over a fixed list of boxes, which it knows by their index in that list.
/// Searches may run side by side. The order in which boxes are visited is repeatable, but means nothing.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box3> boxes);

    [[nodiscard]] Box3 bounds() const { return nodes_.empty() ? Box3{} : nodes_.front().box; }

    /// Calls `visit(index)` for each box that `accepts`, until a call returns false; the result is whether none did.
    /// What `accepts` holds of a box it must hold of every box around it.
    template <class Accepts, class Visit>
    bool search(const Accepts& accepts, const Visit& visit) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!accepts(node.box)) {
                at = node.after;
                continue;
            }
            if (is_leaf(at) && !visit(node.index)) return false;
            ++at;
        }
        return true;
    }

    /// Calls `visit(index, box)` for the boxes that `accepts`, low indices mostly first. Each call returns the index
    /// from which on boxes no longer matter, so a search for the first of many that overlap stays short.
    template <class Accepts, class Visit>
    void search_first(const Accepts& accepts, const Visit& visit) const {
        if (nodes_.empty()) return;
        std::array<std::uint32_t, deepest> pending; // not cleared, as below
        pending[0] = 0;
        std::uint32_t end = UINT32_MAX;
        for (std::size_t waiting = 1; waiting > 0;) {
            for (std::uint32_t at = pending[--waiting]; nodes_[at].index < end && accepts(nodes_[at].box);) {
                if (is_leaf(at)) {
                    end = visit(nodes_[at].index, nodes_[at].box);
                    break;
                }
                const std::uint32_t second = nodes_[at + 1].after;
                const bool first_is_lower = nodes_[at + 1].index == nodes_[at].index;
                pending[waiting++] = first_is_lower ? second : at + 1;
                at = first_is_lower ? at + 1 : second;
            }
        }
    }

    /// Calls `visit(index)` for each box within reach of `point`, near ones mostly first. The reach starts at
    /// `reach_squared`, and each call returns its new square: a search for the nearest thing shrinks it as it goes.
    template <class Visit>
    void search_near(const Vec3& point, double reach_squared, const Visit& visit) const {
        if (nodes_.empty()) return;
        std::array<Pending, deepest> pending; // not cleared: that would cost as much as a short search
        const auto entry = [&](std::uint32_t at) { return Pending{nodes_[at].box.distance_squared(point), at}; };
        pending[0] = entry(0);
        for (std::size_t waiting = 1; waiting > 0;) {
            Pending next = pending[--waiting];
            while (next.distance_squared <= reach_squared && !is_leaf(next.node)) {
                const Pending first = entry(next.node + 1);
                const Pending second = entry(nodes_[first.node].after);
                const bool first_is_nearer = first.distance_squared <= second.distance_squared;
                pending[waiting++] = first_is_nearer ? second : first;
                next = first_is_nearer ? first : second;
            }
            if (next.distance_squared <= reach_squared) reach_squared = visit(nodes_[next.node].index);
        }
    }

private:
    static constexpr std::size_t deepest = 80; ///< Every split takes a quarter off a count that fits 32 bits.

    /// Nodes lie in depth-first order, so a branch's first child follows it.
    struct Node {
        Box3 box;
        std::uint32_t after = 0; ///< The first node that is not below this one.
        std::uint32_t index = 0; ///< Of a leaf's box. A branch has the lowest of its leaves'.
    };
    struct Pending {
        double distance_squared;
        std::uint32_t node;
    };
    struct Item;

    [[nodiscard]] bool is_leaf(std::uint32_t at) const { return nodes_[at].after == at + 1; }
    void build(std::span<const Box3> boxes, std::span<Item> items, std::uint32_t at);

    std::vector<Node> nodes_;
};

} // namespace diorama
