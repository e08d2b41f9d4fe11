#pragma once

#include "geometry/box.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

namespace diorama {

/// A search tree over items that follow one another along a path. Such items lie close together, so boxes round runs of
/// them make a tree without any sorting, in linear time.
template <class Vec>
class RunTree {
public:
    static constexpr std::size_t run_size = 8;

    /// `box_of(i)` bounds each of `count` items.
    template <class BoxOf>
    RunTree(std::size_t count, const BoxOf& box_of)
        : count_(count), runs_(std::bit_ceil(count / run_size + 1)), boxes_(2 * runs_) {
        for (std::size_t i = 0; i < count; ++i) boxes_[runs_ + i / run_size].add(box_of(i));
        for (std::size_t node = 2 * runs_ - 1; node > 1; --node) boxes_[node / 2].add(boxes_[node]);
    }

    /// Round the run that holds `item`.
    [[nodiscard]] const Box<Vec>& box_of_run(std::size_t item) const { return boxes_[runs_ + item / run_size]; }

    /// Calls `visit(i)`, in rising order from `first` on, for the items of the runs that overlap `box`, until a call
    /// returns false. The result is whether none did.
    template <class Visit>
    bool search(const Box<Vec>& box, std::size_t first, const Visit& visit) const {
        if (first >= count_) return true;
        // The nodes that hold the items from `first` on are its run, and then ever larger ones to the right of that.
        for (std::size_t node = first == 0 ? 1 : runs_ + first / run_size;;) {
            if (boxes_[node].overlaps(box)) {
                if (node < runs_) {
                    node *= 2;
                    continue;
                }
                const std::size_t begin = (node - runs_) * run_size;
                for (std::size_t i = std::max(begin, first); i < std::min(begin + run_size, count_); ++i)
                    if (!visit(i)) return false;
            }
            node >>= std::countr_one(node);
            if (node == 0) return true;
            ++node;
        }
    }

private:
    std::size_t count_;
    std::size_t runs_;
    std::vector<Box<Vec>> boxes_; ///< A heap: node n has the children 2n and 2n + 1.
};

} // namespace diorama
