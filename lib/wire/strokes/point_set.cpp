#include "wire/strokes/point_set.hpp"

#include "geometry/box.hpp"

#include <algorithm>

namespace diorama::wire {

PointSet::PointSet(std::span<const glm::vec2> points) : places_(points.size()) {
    nodes_.reserve(points.size());
    for (const glm::vec2 point : points) nodes_.push_back({point, static_cast<std::uint32_t>(nodes_.size())});
    build(nodes_);
    for (std::uint32_t place = 0; place < nodes_.size(); ++place) places_[nodes_[place].index] = place;
}

void PointSet::build(std::span<Node> branch) {
    if (branch.empty()) return;
    Box<glm::vec2> bounds;
    for (const Node& node : branch) bounds.add(node.point);
    const std::uint8_t axis = bounds.size().y > bounds.size().x ? 1 : 0;
    const std::size_t middle = branch.size() / 2;
    std::ranges::nth_element(branch, branch.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis](const Node& node) { return std::pair(node.point[axis], node.index); });
    branch[middle].axis = axis;
    branch[middle].left = static_cast<std::uint32_t>(branch.size());
    build(branch.first(middle));
    build(branch.subspan(middle + 1));
}

void PointSet::remove(std::uint32_t index) {
    const std::size_t place = places_[index];
    nodes_[place].is_there = false;
    for (std::size_t begin = 0, end = nodes_.size();;) {
        const std::size_t middle = begin + (end - begin) / 2;
        --nodes_[middle].left;
        if (middle == place) return;
        begin = place < middle ? begin : middle + 1;
        end = place < middle ? middle : end;
    }
}

std::optional<std::uint32_t> PointSet::nearest(glm::vec2 point, float reach) const {
    Search best{point, reach * reach};
    search(nodes_, glm::vec2(0), best);
    return best.found;
}

/// `gap` is how far the branch is known to lie from the point, along each axis.
void PointSet::search(std::span<const Node> branch, glm::vec2 gap, Search& best) {
    while (!branch.empty() && length_squared(gap) < best.reach_squared) {
        const std::size_t middle = branch.size() / 2;
        const Node& node = branch[middle];
        if (node.left == 0) return;
        const glm::vec2 offset = best.point - node.point;
        if (node.is_there && length_squared(offset) < best.reach_squared) {
            best.reach_squared = length_squared(offset);
            best.found = node.index;
        }
        const bool is_before = offset[node.axis] < 0;
        search(is_before ? branch.first(middle) : branch.subspan(middle + 1), gap, best);
        branch = is_before ? branch.subspan(middle + 1) : branch.first(middle);
        gap[node.axis] = offset[node.axis];
    }
}

std::vector<std::array<std::uint32_t, 2>> near_pairs(std::span<const glm::vec2> points, float reach) {
    std::vector<std::array<std::uint32_t, 2>> pairs;
    PointSet left(points);
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        if (!left.holds(index)) continue;
        left.remove(index);
        if (const std::optional<std::uint32_t> other = left.nearest(points[index], reach)) {
            left.remove(*other);
            pairs.push_back({index, *other});
        }
    }
    return pairs;
}

} // namespace diorama::wire
