#include "road/spine/tube_bends.hpp"

#include "base/maths.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::road {
namespace {

/// The axis of the turn at a station, as long as the turn's sine; zero for a gentle turn.
Vec3 tight_turn_at(const Centerline& line, std::size_t i) {
    constexpr double sharp_sine = 0.15;
    constexpr double tight_share = 0.7; // of the curvature at which the inside stands still
    const Vec3 in = line.chord(line.previous(i));
    const Vec3 out = line.chord(i);
    const Vec3 axis = glm::cross(in, out);
    const double in_squared = length_squared(in);
    const double out_squared = length_squared(out);
    const double tight_squared = maths::square(tight_share / line.stations[i].left) * std::min(in_squared, out_squared);
    if (length_squared(axis) <= std::min(maths::square(sharp_sine), tight_squared) * in_squared * out_squared)
        return Vec3{0};
    return axis / std::sqrt(in_squared * out_squared);
}

} // namespace

std::vector<Vec2> rolls_into_bends(const Centerline& line, const Frames& frames) {
    std::size_t first = 0;
    while (first < line.size() && tight_turn_at(line, first) == Vec3(0)) ++first;
    if (first == line.size()) return {};

    // An axis has no sign, so axes are averaged as outer products. In a cross-section that is a vector at twice their
    // angle from its up. The pull of a turn fades over the tube's radius, in both directions.
    std::vector<Vec2> pulls(line.size());
    const std::size_t steps = line.closed ? 2 * line.size() : line.size();
    for (const bool forward : {true, false}) {
        glm::dmat3 sum(0);
        for (std::size_t step = 0; step < steps; ++step) {
            const std::size_t i = (forward ? step : steps - 1 - step) % line.size();
            const Vec3 axis = tight_turn_at(line, i);
            const double way = glm::length(line.chord(forward ? line.previous(i) : i));
            sum *= 1 / maths::square(maths::square(1 + way / (4 * line.stations[i].left)));
            if (sum[0][0] + sum[1][1] + sum[2][2] < 1e-12) sum = glm::dmat3(0);
            if (axis != Vec3(0)) sum += glm::outerProduct(axis, axis) / glm::length(axis);
            if (step + line.size() < steps || sum == glm::dmat3(0)) continue;
            const Frame frame = frames.at(i);
            pulls[i] += Vec2{glm::dot(frame.up, sum * frame.up) - glm::dot(frame.left, sum * frame.left),
                             -2 * glm::dot(frame.left, sum * frame.up)};
        }
    }
    Vec2 before{1, 0};
    for (Vec2& pull : pulls) {
        const Vec2 halved = pull == Vec2(0) ? before : unit_or(glm::normalize(pull) + Vec2{1, 0}, Vec2{0, 1});
        pull = before = glm::dot(halved, before) < 0 ? -halved : halved;
    }
    return pulls;
}

} // namespace diorama::road
