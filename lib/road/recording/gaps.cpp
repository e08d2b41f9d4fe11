#include "road/recording/gaps.hpp"

#include "base/maths.hpp"
#include "geometry/spline.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

constexpr double longest_step_m = 10;
/// A longer wait between two fixes is a stop, or a loss of the signal.
constexpr double most_missed_fixes = 3;
/// The road may well lie half of this from the curve that bulges so far.
constexpr double hidden_bulge_m = 12;

Vec3 place_of(const Fix& fix) {
    return {fix.position, fix.height};
}

/// The time that each step was on the move, or nothing if the receiver has no steady rate.
std::vector<double> moving_times(const Fixes& fixes) {
    std::vector<double> times;
    for (std::size_t i = 1; i < fixes.size(); ++i) times.push_back(fixes[i].time - fixes[i - 1].time);
    const double usual = median(times);
    if (usual <= 0 || quantile(times, 0.2) < 0.9 * usual || quantile(times, 0.8) > 1.1 * usual) return {};
    const double usual_step = median_step(fixes);
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (times[i] > 0 && times[i] < (most_missed_fixes + 0.5) * usual) continue;
        times[i] = usual * std::max(1.0, glm::distance(fixes[i].position, fixes[i + 1].position) / usual_step);
    }
    return times;
}

/// Those of the cubic spline with the least squared acceleration, where that of each step counts by its weight.
/// Its equations have three diagonals.
std::vector<Vec3> spline_velocities(const Fixes& fixes, const std::vector<double>& times,
                                    const std::vector<double>& weights) {
    std::vector<double> diagonal(fixes.size());
    std::vector<Vec3> velocities(fixes.size(), Vec3(0));
    const auto coupling = [&](std::size_t i) { return weights[i] / times[i]; };
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Vec3 pull = 3 * coupling(i) * (place_of(fixes[i + 1]) - place_of(fixes[i])) / times[i];
        diagonal[i] += 2 * coupling(i);
        velocities[i] += pull;
        const double factor = coupling(i) / diagonal[i];
        diagonal[i + 1] = (2 - factor) * coupling(i);
        velocities[i + 1] = pull - factor * velocities[i];
    }
    velocities.back() /= diagonal.back();
    for (std::size_t i = times.size(); i-- > 0;)
        velocities[i] = (velocities[i] - velocities[i + 1] * coupling(i)) / diagonal[i];
    return velocities;
}

/// Roads are straights and bends, but the plain spline spreads each bend over the straights beside it, and so cuts its
/// corner. Steps that need much acceleration are made to count for less, and the bend gathers in them.
std::vector<Vec3> velocities_at(const Fixes& fixes, const std::vector<double>& times) {
    constexpr int rounds = 4;
    constexpr double error_m = 3; // of a receiver; what it can explain is no bend
    std::vector<double> weights(times.size(), 1);
    std::vector<Vec3> velocities = spline_velocities(fixes, times, weights);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < times.size(); ++i) {
            const Vec2 mean = (fixes[i + 1].position - fixes[i].position) / times[i];
            const Vec2 from = Vec2(velocities[i]) - mean;
            const Vec2 to = Vec2(velocities[i + 1]) - mean;
            // The root mean square over the step.
            const double acceleration =
                2 * std::sqrt(length_squared(from) + glm::dot(from, to) + length_squared(to)) / times[i];
            weights[i] = 1 / maths::square(acceleration + error_m / maths::square(times[i]));
        }
        velocities = spline_velocities(fixes, times, weights);
    }
    return velocities;
}

} // namespace

FilledFixes with_gaps_filled(const Fixes& fixes) {
    if (median_step(fixes) < longest_step_m) return {fixes};
    const std::vector<double> times = moving_times(fixes);
    if (times.empty()) return {fixes};
    const std::vector<Vec3> velocities = velocities_at(fixes, times);

    constexpr double most_pieces = 16; // of one step, which may be a leap across a country
    FilledFixes filled{{fixes.front()}};
    double widest_bulge = hidden_bulge_m;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Fix& from = fixes[i];
        const Fix& to = fixes[i + 1];
        const Cubic way{place_of(from), place_of(to), times[i] * velocities[i], times[i] * velocities[i + 1]};
        const Vec2 chord = to.position - from.position;
        const double length = glm::length(chord);
        const auto pieces = static_cast<int>(std::min(std::ceil(length / longest_step_m), most_pieces));
        for (int piece = 1; piece < pieces; ++piece) {
            const double share = 1.0 * piece / pieces;
            const Vec3 place = way.at(share);
            filled.fixes.push_back({place, place.z, glm::mix(from.time, to.time, share), from.row, true});
            const double bulge = std::abs(cross(chord, Vec2(place) - from.position)) / length;
            if (bulge <= widest_bulge) continue;
            widest_bulge = bulge;
            filled.hidden_bend = {from.row, length};
        }
        filled.fixes.push_back(to);
    }
    return filled;
}

} // namespace diorama::road
