#pragma once

#include "geometry/box.hpp"
#include "geometry/mesh.hpp"

#include <optional>

namespace diorama::road {

/// The Delaunay triangulation of a rectangle and of points in it, added one by one (Lawson, 1977). Points are rounded
/// to a fine grid, on which every decision is exact. A point is found by walking from the last, so add near ones in
/// turn.
class Delaunay {
public:
    /// The corners become the points 0 to 3. No two points will be neighbours within `least_gap`, or a little more.
    Delaunay(const Box2& area, double least_gap);

    /// Returns the point's number, or nothing if it is outside or too near another. One near the border moves onto it.
    std::optional<std::uint32_t> add(Vec2 point);

    [[nodiscard]] Vec2 point(std::uint32_t index) const { return origin_ + Vec2(points_[index]) * unit_; }
    /// Counter-clockwise.
    [[nodiscard]] std::vector<Triangle> triangles() const;
    /// The one that holds `point`, or the nearest place in the rectangle.
    [[nodiscard]] Triangle triangle_at(Vec2 point);

private:
    using GridPoint = glm::ivec2;
    /// Three times a triangle plus a corner: the side from that corner to the next.
    using Side = std::uint32_t;

    [[nodiscard]] GridPoint on_grid(Vec2 point) const;
    [[nodiscard]] Side locate(GridPoint point);
    [[nodiscard]] bool is_crowded(GridPoint point, Side triangle) const;
    void link(Side a, Side b);
    void fan_out(std::uint32_t middle, std::span<const Side> rim, bool closes);
    void restore_delaunay();

    Vec2 origin_;
    double unit_;
    GridPoint size_;
    std::int64_t least_gap_;
    std::vector<GridPoint> points_;
    std::vector<std::uint32_t> corners_; ///< Where each side starts.
    std::vector<Side> twins_;            ///< The same side of the neighbour.
    std::vector<Side> doubtful_;         ///< Opposite the newest point.
    Side last_ = 0;
};

} // namespace diorama::road
