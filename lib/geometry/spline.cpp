#include "geometry/spline.hpp"

#include "geometry/polyline.hpp"

#include <cmath>

namespace diorama {
namespace {

/// Gives two neighbouring cubics a common direction where they meet.
void join(Cubic& before, Cubic& after, SplineKind kind) {
    const Vec3 chord_before = before.to - before.from;
    const Vec3 chord_after = after.to - after.from;
    const double time_before = kind == SplineKind::uniform ? 1 : std::sqrt(glm::length(chord_before));
    const double time_after = kind == SplineKind::uniform ? 1 : std::sqrt(glm::length(chord_after));
    const Vec3 velocity = (chord_before * (time_after / time_before) + chord_after * (time_before / time_after)) /
                          (time_before + time_after);
    before.arriving = velocity * time_before;
    after.leaving = velocity * time_after;
}

} // namespace

Vec3 Cubic::at(double t) const {
    const double rest = 1 - t;
    return from + t * t * (3 - 2 * t) * (to - from) + t * rest * (rest * leaving - t * arriving);
}

Vec3 Cubic::velocity(double t) const {
    const double rest = 1 - t;
    return 6 * t * rest * (to - from) + rest * (1 - 3 * t) * leaving + t * (3 * t - 2) * arriving;
}

std::vector<Cubic> spline_through(const std::vector<Vec3>& points, bool closed, SplineKind kind) {
    std::vector<Cubic> cubics(segment_count(points.size(), closed));
    for (std::size_t i = 0; i < cubics.size(); ++i) {
        const Vec3& next = points[(i + 1) % points.size()];
        cubics[i] = {points[i], next, next - points[i], next - points[i]};
    }
    if (kind == SplineKind::linear) return cubics;

    for (std::size_t i = 1; i < cubics.size(); ++i) join(cubics[i - 1], cubics[i], kind);
    if (closed) {
        join(cubics.back(), cubics.front(), kind);
    } else if (kind == SplineKind::uniform) {
        cubics.front().leaving /= 2;
        cubics.back().arriving /= 2;
    }
    return cubics;
}

double monotone_slope(Vec2 before, Vec2 after) {
    if (before.y * after.y <= 0) return 0;
    const double weight_before = before.x + 2 * after.x;
    const double weight_after = 2 * before.x + after.x;
    return (weight_before + weight_after) / (weight_before * before.x / before.y + weight_after * after.x / after.y);
}

} // namespace diorama
