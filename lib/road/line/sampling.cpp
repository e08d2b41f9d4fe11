#include "road/line/sampling.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

double plan_length(const Vec3& vector) {
    return glm::length(Vec2(vector));
}

/// Whether some stretch is so steep that its plan says little about its shape.
bool climbs_upright(const Route& route) {
    constexpr double steepest_grade = 5;
    for (std::size_t i = 0; i < segment_count(route.points.size(), route.closed); ++i) {
        const Vec3 chord = route.points[(i + 1) % route.points.size()].position - route.points[i].position;
        if (std::abs(chord.z) > steepest_grade * plan_length(chord) || route.points[i].attitude != Attitude::level)
            return true;
    }
    return false;
}

/// Gives the cubics the vertical velocities of a monotone curve. The grade is then continuous along the plan or, on an
/// `upright` course, along the spline's own parameter.
void shape_heights(std::vector<Cubic>& cubics, bool closed, bool upright) {
    const auto stretch = [upright](const Cubic& cubic) {
        const Vec3 chord = cubic.to - cubic.from;
        return Vec2{upright ? std::sqrt(glm::length(chord)) : plan_length(chord), chord.z};
    };
    const auto climb = [upright](const Vec2& own, const Vec2& neighbour, const Vec3& velocity) {
        const double wanted = monotone_slope(own, neighbour) * (upright ? own.x : plan_length(velocity));
        const double most = 3 * std::abs(own.y); // beyond which a cubic overshoots
        return std::clamp(wanted, -most, most);
    };
    const std::size_t last = cubics.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const Cubic& before = cubics[i > 0 ? i - 1 : (closed ? last : i)];
        const Cubic& after = cubics[i < last ? i + 1 : (closed ? 0 : i)];
        cubics[i].leaving.z = climb(stretch(cubics[i]), stretch(before), cubics[i].leaving);
        cubics[i].arriving.z = climb(stretch(cubics[i]), stretch(after), cubics[i].arriving);
    }
}

std::vector<Cubic> cubics_of(const Route& route, SplineKind kind) {
    std::vector<Vec3> points(route.points.size());
    std::ranges::transform(route.points, points.begin(), &Waypoint::position);
    if (kind != SplineKind::centripetal) return spline_through(points, route.closed, kind);

    // Heights are left out of the spline where they can be, so that typing one does not move the road sideways.
    const bool upright = climbs_upright(route);
    if (!upright)
        for (Vec3& point : points) point.z = 0;
    std::vector<Cubic> cubics = spline_through(points, route.closed, kind);
    for (std::size_t i = 0; i < cubics.size(); ++i) {
        cubics[i].from.z = route.points[i].position.z;
        cubics[i].to.z = route.points[(i + 1) % points.size()].position.z;
    }
    shape_heights(cubics, route.closed, upright);
    return cubics;
}

struct StepRange {
    double shortest = 0;
    double longest = 0;
};

bool needs_halving(const Cubic& cubic, double from, double to, StepRange steps) {
    constexpr double most_deviation = maths::radians(2); // of the curve from the chord, so a step turns 4 degrees
    constexpr Vec3 weights{1, 1, 4};                     // a wheel feels a crease that the eye does not see
    const Vec3 chord = cubic.at(to) - cubic.at(from);
    const double length = glm::length(chord);
    if (length < 2 * steps.shortest) return false;
    const auto deviates = [&](double t) {
        const Vec3 direction = chord / length;
        return glm::length((unit_or(cubic.velocity(t), direction) - direction) * weights) > most_deviation;
    };
    return length > steps.longest || deviates(from) || deviates(to);
}

/// Appends the parameters from `from` up to but not including `to`.
void halve_until_smooth(const Cubic& cubic, double from, double to, StepRange steps, std::vector<double>& parameters) {
    if (!needs_halving(cubic, from, to, steps)) return parameters.push_back(from);
    halve_until_smooth(cubic, from, (from + to) / 2, steps, parameters);
    halve_until_smooth(cubic, (from + to) / 2, to, steps, parameters);
}

/// Physics engines dislike long thin triangles, but a thread of a road need not get millions of short ones.
StepRange step_range(const Station& start, double course_length) {
    return {.shortest = std::max(std::min(start.width() / 100, course_length / 2e3), course_length / 1e7),
            .longest = std::max(2 * start.width(), course_length / 2e3)};
}

Station station_of(const Waypoint& point) {
    return {.position = point.position,
            .left = static_cast<float>(point.widths.left),
            .right = static_cast<float>(point.widths.right),
            .row = static_cast<std::uint32_t>(point.row),
            .is_row = true,
            .height_given = point.height_given,
            .attitude = point.attitude};
}

void measure_curvature(Centerline& line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec2 here = line.stations[i].position;
        const Vec2 in = here - Vec2(line.stations[line.previous(i)].position);
        const Vec2 out = line.chord(i);
        const double in_length = glm::length(in);
        const double out_length = glm::length(out);
        if (in_length == 0 || out_length == 0 || line.stations[i].attitude == Attitude::looping) continue;
        const double turn = std::copysign(glm::length(out / out_length - in / in_length), cross(in, out));
        line.stations[i].curvature = static_cast<float>(2 * turn / (in_length + out_length));
    }
}

} // namespace

Centerline sample_route(const Route& route, const SamplingOptions& options) {
    const std::vector<Cubic> cubics = cubics_of(route, options.spline);
    const int samples = options.samples.value_or(1);
    station_limit.enforce(static_cast<double>(cubics.size()) * samples, "use fewer --samples");
    double course_length = 0;
    for (const Cubic& cubic : cubics) course_length += glm::distance(cubic.from, cubic.to);

    Centerline line{.closed = route.closed};
    // Room that is not used costs nothing, and growing would hold the line twice.
    constexpr int likely_most = 32;
    line.stations.reserve(
        std::min<std::size_t>(cubics.size() * static_cast<std::size_t>(options.samples.value_or(likely_most)),
                              station_limit.most) +
        1);
    std::vector<double> parameters;
    parameters.reserve(static_cast<std::size_t>(samples));
    for (int step = 0; step < samples; ++step) parameters.push_back(static_cast<double>(step) / samples);
    for (std::size_t i = 0; i < cubics.size(); ++i) {
        const Station from = station_of(route.points[i]);
        const Station to = station_of(route.points[(i + 1) % route.points.size()]);
        if (!options.samples) {
            parameters.clear();
            halve_until_smooth(cubics[i], 0, 1, step_range(from, course_length), parameters);
            station_limit.enforce(static_cast<double>(line.size() + parameters.size()), "give --samples");
        }
        line.stations.push_back(from);
        for (std::size_t k = 1; k < parameters.size(); ++k)
            line.stations.emplace_back(between(from, to, parameters[k])).position = cubics[i].at(parameters[k]);
    }
    if (!route.closed) line.stations.push_back(station_of(route.points.back()));
    line.measure();
    measure_curvature(line);
    return line;
}

} // namespace diorama::road
