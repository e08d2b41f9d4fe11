#pragma once

#include "geometry/polyline.hpp"
#include "geometry/spline.hpp"

#include <vector>

namespace diorama::extract {

/// A way along the middle of the road, in pixels.
struct Line {
    std::vector<Vec2> points;
    std::vector<double> widths; ///< At each point; empty if nothing is known of them.
    bool closed = false;

    [[nodiscard]] double length() const { return path_length(points, closed); }
    /// The index of the point nearest to `place`, the first of equals.
    [[nodiscard]] std::size_t nearest(Vec2 place) const;

    /// Makes a loop begin at this point.
    void begin_at(std::size_t index);
    /// A loop keeps its first point.
    void reverse();
    /// Drops the points after this one, which opens a loop.
    void end_at(std::size_t index);
};

/// A place on a road, from which the picture is looked at across the road.
struct Station {
    Vec2 at{};
    Vec2 normal{};
    double half_width = 0;

    [[nodiscard]] Vec2 aside(double distance) const { return at + distance * normal; }
};

/// Points `spacing` pixels apart along a line, with their widths if it has any. Throws Error if they are too many.
[[nodiscard]] Line evenly_spaced(const Line& line, double spacing);

/// The spline that course-mesh lays through the points, with any width as z.
[[nodiscard]] std::vector<Cubic> spline_of(const Line& line);

/// Points on that spline, at most about `spacing` pixels apart.
[[nodiscard]] Line curve_through(const Line& line, double spacing);

/// About `count`, evenly spaced but at least two pixels apart.
[[nodiscard]] std::vector<Station> stations_along(const Line& line, double count);

/// The longer side of the box round some points.
[[nodiscard]] double extent_of(const std::vector<Vec2>& points);

/// The direction of a path at one of its points, from the points on either side.
[[nodiscard]] Vec2 tangent_at(const std::vector<Vec2>& points, bool closed, std::size_t index);

/// At length 1, or zero where the points are the same.
[[nodiscard]] inline Vec2 direction(Vec2 from, Vec2 to) {
    return unit_or(to - from, Vec2{0});
}

/// Nearly the square of the angle in radians between two unit directions, without the cost of an arc cosine.
[[nodiscard]] inline double squared_turn(double squared_chord) {
    return squared_chord * (1 + squared_chord / 3);
}

[[nodiscard]] inline double squared_turn(Vec2 before, Vec2 after) {
    return squared_turn(length_squared(after - before));
}

} // namespace diorama::extract
