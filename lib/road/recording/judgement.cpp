#include "road/recording/judgement.hpp"

#include "geometry/loop.hpp"
#include "geometry/polyline.hpp"
#include "road/recording/noise.hpp"

namespace diorama::road {
namespace {

/// A survey is at least this exact.
constexpr double surveyed_m = 0.1;
/// Nobody types or clicks more points than this, closer together than that.
constexpr std::size_t many_points = 100;
constexpr double dense_m = 30;
/// With fewer, even a track may be typed.
constexpr std::size_t fewest_in_a_track = 40;

bool goes_round_again(const CourseInput& input, const Fixes& fixes) {
    const std::optional<Lap> lap = input.is_track || fixes.size() > many_points ? find_lap(fixes) : std::nullopt;
    if (!lap || lap->kind != Lap::Kind::repeated || is_spiral(fixes, *lap)) return false;
    constexpr double most_of_one_lap = 0.97;
    return (input.is_track && fixes.size() > fewest_in_a_track) ||
           lap->end - lap->begin < most_of_one_lap * path_length(positions_of(fixes), false);
}

} // namespace

bool is_recording(const CourseInput& input, const Fixes& fixes) {
    const FixNoise noise = plan_noise(fixes);
    const bool is_dense = noise.spacing < dense_m;
    const bool shows_it = input.is_track
                              ? !input.times.empty() || noise.zigzags || (is_dense && fixes.size() > many_points)
                              : is_dense && noise.zigzags && noise.deviation > surveyed_m;
    return shows_it || goes_round_again(input, fixes);
}

bool has_noisy_heights(const CourseInput& input, const Fixes& fixes) {
    constexpr std::size_t fewest_that_zigzag = 60;
    constexpr std::size_t fewest_otherwise = 200;
    const FixNoise noise = height_noise(fixes);
    const std::size_t fewest =
        input.is_track ? fewest_in_a_track : (noise.zigzags ? fewest_that_zigzag : fewest_otherwise);
    return noise.deviation > surveyed_m && fixes.size() > fewest;
}

bool is_spiral(const Fixes& line, const Lap& lap) {
    constexpr double lowest_storey_m = 2.5;
    constexpr double gentlest_ramp = 0.02; // a receiver's height drifts less in a lap
    const double length = lap.end - lap.begin;
    const std::vector<double> along = distances_along(positions_of(line), false);
    std::vector<double> rises;
    for (std::size_t i = 0, later = 0; along[i] + length < along.back(); ++i) {
        while (along[later] < along[i] + length) ++later;
        rises.push_back(line[later].height - line[i].height);
    }
    // A recording must show it for most of a turn, since its height may be far off for a while.
    const double storey = std::max(lowest_storey_m, gentlest_ramp * length);
    return along.back() > 1.7 * length && (quantile(rises, 0.2) > storey || quantile(rises, 0.8) < -storey);
}

bool never_moves(const Fixes& fixes) {
    constexpr double widest_scatter_m = 60;
    constexpr double least_way_m = 3;
    std::vector<double> turns;
    for (std::size_t i = 2; i < fixes.size(); ++i)
        turns.push_back(turn_rad(fixes[i - 2].position, fixes[i - 1].position, fixes[i].position));
    const double extent = extent_of(fixes);
    return extent < least_way_m || (extent < widest_scatter_m && quantile(std::move(turns), 0.4) > maths::radians(60) &&
                                    extent < 12 * median_step(fixes));
}

} // namespace diorama::road
