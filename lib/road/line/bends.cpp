#include "road/line/bends.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

constexpr double blur_in_steps = 3;

/// The curvature at which the average degree of turning is done.
double typical_curvature(const std::vector<double>& curvatures) {
    double weighted = 0;
    double total = 0;
    for (const double curvature : curvatures) {
        weighted += curvature * curvature;
        total += std::abs(curvature);
    }
    return total > 0 ? weighted / total : 0;
}

} // namespace

Bends bends_of(const Centerline& line) {
    constexpr double steps_in_a_width = 2;
    const double steps = std::clamp(std::round(steps_in_a_width * line.length / line.mean_width()), 100.0, 100'000.0);
    const double step = line.length / steps;
    std::vector<double> curvatures(static_cast<std::size_t>(steps) + (line.closed ? 0 : 1));
    for (std::size_t i = 0; i < curvatures.size(); ++i)
        curvatures[i] = line.at(static_cast<double>(i) * step).curvature;
    return {smooth(curvatures, line.closed, blur_in_steps), step};
}

Centerline bank_bends(Centerline line, double most_rad) {
    constexpr double widest_bend_in_widths = 200; // so that the wobble of a straight course is not taken for bends
    const double width = line.mean_width();
    auto [lean, step] = bends_of(line);
    const auto steps = static_cast<double>(segment_count(lean.size(), line.closed));
    const double full_curvature = std::max(typical_curvature(lean), 1 / (widest_bend_in_widths * width));
    for (double& share : lean) share = std::clamp(share / full_curvature, -1.0, 1.0);
    lean = smooth(lean, line.closed, blur_in_steps);

    for (Station& station : line.stations) {
        const double before = std::min(std::floor(station.distance / step), steps - 1);
        const auto index = static_cast<std::size_t>(before);
        const double share = glm::mix(lean[index], lean[(index + 1) % lean.size()], station.distance / step - before);
        station.bank_rad = static_cast<float>(most_rad * std::clamp(share, -1.0, 1.0));
    }
    return line;
}

} // namespace diorama::road
