#pragma once

#include "geometry/vector.hpp"

#include <vector>

namespace diorama {

/// A cubic from `from` at t = 0 to `to` at t = 1, given by its velocities there (Hermite form).
struct Cubic {
    Vec3 from{};
    Vec3 to{};
    Vec3 leaving{};
    Vec3 arriving{};

    [[nodiscard]] Vec3 at(double t) const;
    [[nodiscard]] Vec3 velocity(double t) const;
};

enum class SplineKind {
    centripetal, ///< Catmull-Rom without cusps or false loops (Yuksel, Schaefer and Keyser, 2011).
    uniform,     ///< Catmull-Rom as in Babylon.js, with the end points doubled.
    linear,
};

/// One cubic for each segment of a path of two or more points, of which no two neighbours are equal.
[[nodiscard]] std::vector<Cubic> spline_through(const std::vector<Vec3>& points, bool closed, SplineKind kind);

/// The slope at a knot between two stretches that keeps a cubic from overshooting either (Fritsch and Butland, 1984).
/// Each stretch is given as (run, rise), with a run above zero.
[[nodiscard]] double monotone_slope(Vec2 before, Vec2 after);

} // namespace diorama
