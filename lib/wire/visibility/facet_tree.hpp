#pragma once

#include "wire/visibility/core.hpp"
#include "wire/visibility/facet_search.hpp"

namespace diorama::wire {

/// Finds hidden lines exactly, for drawings that may be enlarged without end: each segment is tested against every
/// facet that could lie before it, which a tree of bounding volumes finds.
class FacetTree {
public:
    /// The screen must outlive the tree.
    explicit FacetTree(const Screen& screen);

    [[nodiscard]] static Sight sight_of(const Edge& /*edge*/) { return Sight::unknown; }

    /// Sets `hidden` to what lies behind facets.
    void find_hidden(const Segment& segment, Cover& hidden) const;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A branch, with the boxes of its children.
    struct Node : FourBoxes {
        std::uint32_t are_facets = 0; ///< A bit for each child that is a facet's number, and not a node's.
        std::uint32_t hull = none;
    };

    /// Planes round the facets of a branch, for long facets, whose boxes say little: those of a stack of plates or of
    /// a tube all overlap. What the facets hide has no greater product with a normal than its offset.
    struct Hull {
        std::array<Vec3, 8> normals;
        std::array<double, 8> offsets;
        std::optional<Core> core; ///< It spares a line that passes behind thousands of facets a test with each.
    };

    /// A facet's place along a space-filling curve in the high half, and its number in the low.
    using Item = std::uint64_t;

    /// Adds the node for the items, and returns the box round them.
    Box3 build(std::span<const Item> items);
    [[nodiscard]] Hull hull_of(std::span<const Item> items) const;
    /// Adds what the hull's core hides, and says whether its facets may hide more.
    [[nodiscard]] bool may_hide_more(const Hull& hull, const Segment& segment, Cover& hidden) const;

    const Screen& screen_;
    bool has_clear_faces_;
    std::vector<Node> nodes_; ///< The root comes first.
    std::vector<Hull> hulls_;
};

} // namespace diorama::wire
