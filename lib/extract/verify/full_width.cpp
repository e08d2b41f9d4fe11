#include "extract/verify/full_width.hpp"

#include "extract/input/drawing.hpp"
#include "extract/measures.hpp"
#include "extract/ruler.hpp"
#include "extract/verify/stations.hpp"

namespace diorama::extract {

namespace {

std::optional<double> width_of_road(const Trace& trace, const Image& image) {
    constexpr double most_widths_aside = 16;
    constexpr double rare = 0.3;
    constexpr double common = 0.55;
    const std::vector<Station> stations = stations_along(trace.line, 60);
    const auto share_with_edge = [&](double distance) {
        const double blur = std::max(0.04 * distance, 1.25);
        const auto on_side = [&](double side) {
            return share_of(stations, [&](const Station& station) {
                return difference(color_at(image, station.aside(side * (distance - blur))),
                                  color_at(image, station.aside(side * (distance + blur)))) >= least_contrast;
            });
        };
        return std::min(on_side(1), on_side(-1));
    };

    const double farthest = std::min(most_widths_aside * trace.width, extent_of(trace.line.points) / 10);
    double distance = trace.width / 2 + 2;
    const auto step = [&] { return std::max(0.02 * distance, 0.5); };
    while (distance < farthest && share_with_edge(distance) > rare) distance += step();
    while (distance < farthest && share_with_edge(distance) < common) distance += step();
    const double first = distance;
    while (distance < farthest && share_with_edge(distance) >= common) distance += step();
    const double edge = (first + distance - step()) / 2;
    if (distance >= farthest || edge < trace.width) return {};

    // In a spiral, the edges on both sides are those of the next turns.
    const Ruler ruler(trace.line);
    const auto is_own = [&](const Station& station) { return ruler.nearest(station.aside(edge)).off < edge / 2; };
    return share_of(stations, is_own) > rare ? std::nullopt : std::optional(2 * edge);
}

} // namespace

void widen_centre_line(Trace& trace, const Image& image, double factor) {
    const std::optional<double> seen = width_of_road(trace, image);
    if (!seen && factor == 1) return;
    trace.width = seen.value_or(factor * trace.width);
    std::ranges::fill(trace.line.widths, trace.width);
}

} // namespace diorama::extract
