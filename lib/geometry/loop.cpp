#include "geometry/loop.hpp"

#include "base/maths.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>

namespace diorama {

double turn_rad(const Vec2& from, const Vec2& corner, const Vec2& to) {
    return maths::atan2(std::abs(cross(corner - from, to - corner)), glm::dot(corner - from, to - corner) + 0.0);
}

double turn_rad(const Vec3& from, const Vec3& corner, const Vec3& to) {
    return maths::atan2(glm::length(glm::cross(corner - from, to - corner)),
                        glm::dot(corner - from, to - corner) + 0.0);
}

template <class Vec>
bool looks_closed(const std::vector<Vec>& points) {
    std::vector<Vec> path;
    std::ranges::unique_copy(points, std::back_inserter(path));
    const std::size_t count = path.size();
    if (count < 3) return false;
    if (path.front() == path.back()) return count > 3; // with three, it goes there and back

    double longest_step = 0;
    for (std::size_t i = 1; i < count; ++i) longest_step = std::max(longest_step, glm::distance(path[i - 1], path[i]));
    const double length = path_length(path, false);
    const double gap = glm::distance(path.front(), path.back());
    constexpr double gap_in_steps = 1.5;
    constexpr double gap_of_a_lap = 0.01;      // a recorded lap stops a little short of its start
    constexpr double gap_of_a_triangle = 0.65; // as a share of the other two sides
    if (gap > std::max(gap_in_steps * longest_step, gap_of_a_lap * length) || gap > gap_of_a_triangle * length)
        return false;

    // The link may turn as sharply as the path does elsewhere, but the two legs of a U are not joined.
    double sharpest = maths::radians(45);
    for (std::size_t i = 2; i < count; ++i) sharpest = std::max(sharpest, turn_rad(path[i - 2], path[i - 1], path[i]));
    constexpr double allowance = maths::radians(30);
    return std::max(turn_rad(path[count - 2], path.back(), path.front()),
                    turn_rad(path.back(), path.front(), path[1])) < sharpest + allowance;
}

std::vector<std::size_t> untangled(const std::vector<Vec2>& points, double most_turning_rad,
                                   const std::function<double(std::size_t)>& radius_at) {
    std::vector<double> turned(points.size()); // before each point
    for (std::size_t i = 2; i < points.size(); ++i)
        turned[i] = turned[i - 1] + turn_rad(points[i - 2], points[i - 1], points[i]);

    std::vector<std::size_t> kept;
    kept.reserve(points.size());
    std::size_t outside = 0;
    for (std::size_t i = 0; i < points.size();) {
        kept.push_back(i);
        const double radius = radius_at(i);
        outside = std::max(outside, i + 1);
        while (outside + 1 < points.size() && glm::distance(points[outside], points[i]) < radius) ++outside;
        const bool is_tangled =
            outside < points.size() && turned[outside] - turned[i] > most_turning_rad && points[outside] != points[i];
        i = is_tangled ? outside : i + 1;
    }
    return kept;
}

template bool looks_closed(const std::vector<Vec2>&);
template bool looks_closed(const std::vector<Vec3>&);

} // namespace diorama
