#include "extract/verify/measuring.hpp"

#include "base/maths.hpp"
#include "extract/measures.hpp"
#include "extract/ruler.hpp"
#include "extract/verify/stations.hpp"
#include "geometry/polyline.hpp"

namespace diorama::extract {
namespace {

using Stations = std::vector<Station>;

/// The stations, and each again looking the other way. Where a centre line shows that the road runs into itself, no
/// edge is to be expected between the two stretches.
Stations open_sides(const Stations& stations, const Trace& trace, const Ruler& ruler) {
    Stations sides = stations;
    for (const Station& station : stations) sides.push_back({station.at, -station.normal, station.half_width});
    if (!trace.is_centre_line()) return sides;

    std::erase_if(sides, [&](const Station& side) {
        return ruler.nearest(side.aside(side.half_width)).off < 0.85 * side.half_width;
    });
    return sides;
}

double sharp_share(const Stations& sides, const Image& image) {
    std::vector<double> steps;
    for (const Station& side : sides) {
        const double blur = std::max(0.12 * side.half_width, 1.25);
        const Color inside = color_at(image, side.aside(std::max(side.half_width - blur, 0.0)));
        const auto step_to = [&](double beyond) {
            return difference(inside, color_at(image, side.aside(side.half_width + beyond)));
        };
        steps.push_back(std::max({step_to(0), step_to(blur / 2), step_to(blur)}));
    }
    const double least = std::max<double>(least_contrast, median(steps) / 4);
    return share_of(steps, [&](double step) { return step >= least; });
}

double uniform_share(const std::vector<Color>& materials) {
    constexpr std::size_t memory = 3; // stations, which carries it over dashes
    double same = 1;
    for (std::size_t index = 1; index < materials.size(); ++index) {
        const auto is_same = [&](Color earlier) { return difference(earlier, materials[index]) <= same_material; };
        same += std::any_of(&materials[index - std::min(index, memory)], &materials[index], is_same) ? 1 : 0;
    }
    return same / static_cast<double>(materials.size());
}

/// Start lines and dots are too short to count. With a centre line, it may be usual to have the colour of the paper.
double bare_share(const Stations& stations, const Drawing& drawing, double least_widths_long) {
    const double step = glm::distance(stations[0].at, stations[1 % stations.size()].at);
    double bare = 0;
    double run = 0;
    for (const Station& station : stations) {
        const auto is_bare = [&](double aside) {
            return difference(color_at(drawing.image, station.aside(aside * station.half_width)), drawing.paper) <
                   least_contrast;
        };
        run = is_bare(0) && (is_bare(0.2) || is_bare(-0.2)) ? run + step : 0;
        bare += run > least_widths_long * 2 * station.half_width + step ? 1 : 0;
    }
    const double share = bare / static_cast<double>(stations.size());
    return share < 0.4 ? share : 0;
}

double round_share(const Stations& stations, Vec2 centre) {
    const auto radius = [&](const Station& station) { return glm::distance(station.at, centre); };
    const double first = radius(stations[0]);
    return share_of(stations, [&](const Station& station) { return std::abs(radius(station) - first) < first / 12; });
}

double twinned_share(const Stations& stations, const EdgeMap& edges, double width, double farthest) {
    const auto next_edge = [&](const Station& station, double side) {
        for (int cells = 2; width + cells * edges.cell() < farthest; ++cells)
            if (const double distance = width + cells * edges.cell();
                edges.has_edge_near(station.aside(side * distance), 0))
                return distance;
        return 2 * farthest;
    };
    std::vector<Vec2> distances;
    std::vector<double> nearer;
    for (std::size_t index = 0; index < stations.size(); index += 6) {
        distances.emplace_back(next_edge(stations[index], 1), next_edge(stations[index], -1));
        nearer.push_back(std::min(distances.back().x, distances.back().y));
    }
    const double usual = median(nearer);
    if (usual >= farthest || usual < 1.5 * width + 5 * edges.cell()) return 0;
    const auto is_usual = [&](double distance) { return std::abs(distance - usual) <= usual / 4 + edges.cell(); };
    return share_of(distances, [&](Vec2 both) { return is_usual(both.x) != is_usual(both.y); });
}

/// The bends of a line, seen in steps of this length, added up in full circles.
double turns_of(const Line& line, double step) {
    const std::vector<Vec2> points = resample(line.points, line.closed, step);
    double sum = 0;
    for (std::size_t index = 0; index < segment_count(points.size(), line.closed); ++index)
        sum += glm::distance(tangent_at(points, line.closed, index),
                             tangent_at(points, line.closed, (index + 1) % points.size()));
    return sum / (2 * maths::pi);
}

} // namespace

Measures measure(const Trace& trace, const Drawing& drawing, const EdgeMap& edges) {
    const double length = path_length(trace.line.points, trace.line.closed);
    const Image& image = drawing.image;
    constexpr int other_ground = 40;
    const Stations stations = stations_along(trace.line, 400);
    const double slack = std::abs(trace.grown);
    const Ruler ruler(trace.line);
    const Stations sides = open_sides(stations, trace, ruler);
    const auto is_bounded = [&](const Station& station) {
        return edges.has_edge_near(station.aside(station.half_width), 0.4 * station.half_width + 1 + slack);
    };
    const auto is_steady = [&](const Station& station) {
        return std::abs(2 * station.half_width - trace.width) <= trace.width / 5 + 1;
    };
    const auto is_lopsided = [&](const Station& station) {
        const double beyond = 2 * station.half_width + 3;
        return difference(color_at(image, station.aside(beyond)), color_at(image, station.aside(-beyond))) >
                   other_ground &&
               std::min(ruler.nearest(station.aside(beyond)).off, ruler.nearest(station.aside(-beyond)).off) >
                   station.half_width + 1;
    };
    std::vector<Color> materials;
    for (const Station& station : stations) materials.push_back(material_at(image, station));
    const auto [of_all, of_bold, area] = edges.shares_along(trace.line, trace.width / 4 + edges.cell() + 2 + slack);
    const double explained = std::max(of_all, of_bold);
    return {.widths_long = length / (trace.width + 2 * std::max(trace.grown, 0)),
            .turns = turns_of(trace.line, length / 40),
            .wiggles = turns_of(trace.line, std::max(trace.width / 2, length / 600)),
            .straight = straight_share(trace.line.points),
            .upright =
                share_of(stations, [](const Station& each) { return std::abs(each.normal.x * each.normal.y) < 0.02; }),
            .round = round_share(stations, bounds_of(trace.line.points).centre()),
            .explained = of_all,
            .explained_of_bold = explained,
            .odds = explained * (1.01 - area) / ((1.01 - explained) * (area + 1e-6)),
            .bounded = share_of(sides, is_bounded),
            .sharp = sharp_share(sides, image),
            .uniform = uniform_share(materials),
            .bare = trace.outlined || trace.grown > 0 || trace.is_centre_line()
                        ? 0
                        : bare_share(stations, drawing, trace.line.closed ? 1 : 0.1),
            .steady = share_of(stations, is_steady),
            .lopsided = share_of(stations, is_lopsided),
            .twinned = twinned_share(stations, edges, trace.width, length / 25),
            .guessed = trace.guessed / length,
            .left = leftovers_of(trace, ruler, materials, image)};
}

} // namespace diorama::extract
