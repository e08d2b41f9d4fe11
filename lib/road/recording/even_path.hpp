#pragma once

#include "geometry/run_tree.hpp"
#include "road/recording/fixes.hpp"

#include <optional>

namespace diorama::road {

/// A path of evenly spaced points, in which passes of one place can be found.
class EvenPath {
public:
    /// `points` are at least three.
    EvenPath(std::vector<Vec2> points, bool closed);

    [[nodiscard]] std::size_t size() const { return points_.size(); }
    [[nodiscard]] Vec2 operator[](std::size_t i) const { return points_[i]; }
    /// A unit vector.
    [[nodiscard]] Vec2 heading(std::size_t i) const { return headings_[i]; }

    /// The nearest point of the first pass, from the point `first` on, that comes within `reach` of `place`. With a
    /// `heading`, only passes in about that direction count.
    [[nodiscard]] std::optional<std::size_t> next_pass(Vec2 place, double reach, std::size_t first,
                                                       std::optional<Vec2> heading = std::nullopt) const;

    /// The nearest point of all such passes.
    [[nodiscard]] std::optional<std::size_t> nearest_pass(Vec2 place, double reach, Vec2 heading) const;

private:
    [[nodiscard]] bool passes(std::size_t i, Vec2 place, double reach, std::optional<Vec2> heading) const;

    std::vector<Vec2> points_;
    std::vector<Vec2> headings_;
    RunTree<Vec2> tree_;
};

/// The direction of travel at each point.
[[nodiscard]] std::vector<Vec2> headings_of(const std::vector<Vec2>& points, bool closed);

} // namespace diorama::road
