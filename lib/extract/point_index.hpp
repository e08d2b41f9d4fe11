#pragma once

#include "geometry/box_tree.hpp"

#include <functional>

namespace diorama::extract {

/// Finds points of a fixed list by their distance.
class PointIndex {
public:
    explicit PointIndex(std::vector<Vec2> points);

    /// The indices of the `count` nearest points that are `eligible`, the nearest first and of equals the lowest.
    [[nodiscard]] std::vector<std::size_t> nearest(Vec2 to, std::size_t count,
                                                   const std::function<bool(std::size_t)>& eligible = {}) const;

private:
    std::vector<Vec2> points_;
    BoxTree tree_;
};

} // namespace diorama::extract
