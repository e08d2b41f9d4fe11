#pragma once

#include "geometry/box_tree.hpp"
#include "wire/occlusion.hpp"

namespace diorama::wire {

/// Finds hidden lines exactly, for drawings that may be enlarged without end: each segment is tested against every
/// facet that could lie before it.
class FacetTree {
public:
    /// The screen must outlive the tree.
    explicit FacetTree(const Screen& screen);

    /// Sets `hidden` to what lies behind facets.
    void find_hidden(const Segment& segment, Cover& hidden) const;

private:
    const Screen& screen_;
    std::vector<std::uint32_t> facet_numbers_;
    BoxTree tree_;
};

/// A test for searching a BoxTree: whether a box, in x and y, comes within `reach` of the way from `from` to `to`.
[[nodiscard]] inline auto boxes_along(Vec2 from, Vec2 to, double reach) {
    const Box2 bounds = Box2{glm::min(from, to), glm::max(from, to)}.grown(reach);
    const Vec2 normal = perpendicular(to - from);
    return [=](const Box3& box) {
        const Box2 flat{Vec2(box.low), Vec2(box.high)};
        return bounds.overlaps(flat) && std::abs(glm::dot(normal, flat.centre() - from)) <=
                                            glm::dot(glm::abs(normal), flat.size() / 2.0 + reach);
    };
}

} // namespace diorama::wire
