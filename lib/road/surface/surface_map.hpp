#pragma once

#include "geometry/run_tree.hpp"
#include "road/spine/spine.hpp"

#include <optional>

namespace diorama::road {

/// The road's surface as seen from above, with its repairs: what lies at a point of the plan, and how high.
class SurfaceMap {
public:
    using Corners = std::array<Vec3, 3>;

    /// Of the segments for which `wanted` holds, taken `up` above their surface.
    SurfaceMap(const Spine& spine, const std::function<bool(std::size_t)>& wanted, double up = 0);

    /// Calls `visit(segment, corners)` for the triangles of the segments near `box`, until a call returns false.
    template <class Visit>
    void for_triangles_near(const Box2& box, const Visit& visit) const {
        tree_.search(box, 0, [&](std::size_t i) {
            const auto& [segment, bounds, from, to] = tiles_[i];
            return !bounds.overlaps(box) ||
                   (visit(segment, Corners{from[0], from[1], to[0]}) &&
                    visit(segment, Corners{from[1], to[1], to[0]}) &&
                    visit(segment, Corners{from[1], from[2], to[1]}) && visit(segment, Corners{from[2], to[2], to[1]}));
        });
    }

    /// The height of the first surface at `point`, its edges included, that `accepts(segment, height)`.
    template <class Accepts>
    [[nodiscard]] std::optional<double> find_at(Vec2 point, const Accepts& accepts) const {
        std::optional<double> found;
        for_triangles_near(Box2{point, point}.grown(smallest_size), [&](std::size_t segment, const Corners& corners) {
            const std::optional<double> height = height_in(corners, point);
            if (height && accepts(segment, *height)) found = height;
            return !found;
        });
        return found;
    }

    /// Nothing unless `point` lies in the triangle.
    [[nodiscard]] static std::optional<double> height_in(const Corners& corners, Vec2 point);

private:
    struct Tile {
        std::size_t segment = 0;
        Box2 bounds;
        Corners from{}; ///< The left edge, the middle and the right edge.
        Corners to{};
    };

    static std::vector<Tile> tiles_of(const Spine& spine, const std::function<bool(std::size_t)>& wanted, double up);

    std::vector<Tile> tiles_;
    RunTree<Vec2> tree_;
};

} // namespace diorama::road
