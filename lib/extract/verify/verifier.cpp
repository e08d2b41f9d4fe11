#include "extract/verify/verifier.hpp"

#include "base/maths.hpp"
#include "extract/measures.hpp"
#include "extract/ruler.hpp"
#include "extract/verify/leftovers.hpp"
#include "extract/verify/stations.hpp"
#include "geometry/polyline.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

using Stations = std::vector<Station>;

/// What is seen along a course. All but the first two are shares, from 0 to 1.
struct Measures {
    double widths_long = 0;
    double turns = 0;             ///< All its bends added up, in full circles: 1 for an oval.
    double wiggles = 0;           ///< The same with the small ones too.
    double straight = 0;          ///< Of its length, in long straights such as a frame has.
    double upright = 0;           ///< Of its length, that runs along a row or a column of pixels.
    double round = 0;             ///< Of its length, that lies on one circle.
    double explained = 0;         ///< Of the edges in the picture.
    double explained_of_bold = 0; ///< The same without those that are much fainter than its own.
    double odds = 0;              ///< How many times denser the edges are along it than elsewhere.
    double bounded = 0;           ///< Of its two sides, that have an edge somewhere near.
    double sharp = 0;             ///< Of its two sides, that have an edge just there.
    double uniform = 0;           ///< Of its length, that is of the same material as the stretch before.
    double bare = 0;              ///< Of its length, that leaves the road for the ground.
    double steady = 0;            ///< Of its length, that has the usual width.
    double lopsided = 0;          ///< Of its length, that has different ground on its two sides.
    double twinned = 0;           ///< Of its length, that has another line at one distance, on one side only.
    double guessed = 0;           ///< Of its length, that jumps gaps or shares a stroke with itself.
    Leftovers left;
};

template <class Test>
double share_of_sides(const Stations& stations, Test test) {
    return (share_of(stations, [&](const Station& station) { return test(station, 1.0); }) +
            share_of(stations, [&](const Station& station) { return test(station, -1.0); })) /
           2;
}

double sharp_share(const Stations& stations, const Image& image) {
    std::vector<double> steps;
    for (const Station& station : stations)
        for (const double side : {1.0, -1.0}) {
            const double blur = std::max(0.12 * station.half_width, 1.25);
            const Color inside = color_at(image, station.aside(side * std::max(station.half_width - blur, 0.0)));
            const auto step_to = [&](double beyond) {
                return difference(inside, color_at(image, station.aside(side * (station.half_width + beyond))));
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
double bare_share(const Stations& stations, const Drawing& drawing) {
    const double step = glm::distance(stations[0].at, stations[1].at);
    double bare = 0;
    double run = 0;
    for (const Station& station : stations) {
        const auto is_bare = [&](double aside) {
            return difference(color_at(drawing.image, station.aside(aside * station.half_width)), drawing.paper) <
                   least_contrast;
        };
        run = is_bare(0) && (is_bare(0.2) || is_bare(-0.2)) ? run + step : 0;
        bare += run > 2 * station.half_width + step ? 1 : 0;
    }
    const double share = bare / static_cast<double>(stations.size());
    return share < 0.2 ? share : 0;
}

double round_share(const Stations& stations, Vec2 centre) {
    const auto radius = [&](const Station& station) { return glm::distance(station.at, centre); };
    const double first = radius(stations[0]);
    return share_of(stations, [&](const Station& station) { return std::abs(radius(station) - first) < first / 12; });
}

double twinned_share(const Stations& stations, const EdgeMap& edges, double width, double farthest) {
    const auto next_edge = [&](const Station& station, double side) {
        for (double distance = width + 2 * edges.cell(); distance < farthest; distance += edges.cell())
            if (edges.has_edge_near(station.aside(side * distance), 0)) return distance;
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

Measures measure(const Trace& trace, double length, const Drawing& drawing, const EdgeMap& edges) {
    const Image& image = drawing.image;
    constexpr int other_ground = 40;
    const Stations stations = stations_along(trace.line, 400);
    const double slack = std::abs(trace.grown);
    const auto is_bounded = [&](const Station& station, double side) {
        return edges.has_edge_near(station.aside(side * station.half_width), 0.4 * station.half_width + 1 + slack);
    };
    const auto is_steady = [&](const Station& station) {
        return std::abs(2 * station.half_width - trace.width) <= trace.width / 5 + 1;
    };
    const auto is_lopsided = [&](const Station& station) {
        const double beyond = 2 * station.half_width + 3;
        return difference(color_at(image, station.aside(beyond)), color_at(image, station.aside(-beyond))) >
               other_ground;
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
            .bounded = share_of_sides(stations, is_bounded),
            .sharp = sharp_share(stations, image),
            .uniform = uniform_share(materials),
            .bare = trace.outlined || trace.grown > 0 ? 0 : bare_share(stations, drawing),
            .steady = share_of(stations, is_steady),
            .lopsided = share_of(stations, is_lopsided),
            .twinned = twinned_share(stations, edges, trace.width, length / 25),
            .guessed = trace.guessed / length,
            .left = leftovers_of(trace, materials, image)};
}

/// The plainer a shape is, the more often it is something else, and the more of the picture it has to explain.
bool explains_enough(const Measures& seen, bool closed) {
    const bool is_convex = seen.turns < 1.25;
    const bool is_grid = seen.upright > 0.6 && seen.widths_long > (seen.upright > 0.85 ? 150 : 1200);
    const bool is_frame = closed && is_convex && (seen.straight > 0.85 || seen.upright > 0.55);
    if (is_grid || seen.round > 0.9) return seen.explained > 0.95;
    if (is_frame) return seen.explained > 0.85;
    if (!closed) return seen.explained > 0.7;
    if (seen.steady < 0.5 || seen.widths_long < 20) return seen.explained > 0.55;
    return seen.explained_of_bold > (is_convex ? 0.4 : 0.2);
}

/// The corridors of a robot's map are ragged, and dashes have gaps. Any other road has clean edges.
bool has_edges_of_road(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    if (seen.bounded < 0.7 || seen.sharp < 0.25) return false;
    if (seen.sharp > 0.72 && seen.steady > 0.45) return seen.sharp > 0.85 || seen.lopsided < 0.7 || drawing.is_plain;
    if (seen.guessed > 0.15 || trace.doubts.size() > 2) return false;
    if (trace.grown != 0) return seen.steady > 0.8 && seen.widths_long > 30;
    return drawing.is_plain && seen.explained > 0.55 && seen.uniform > 0.97;
}

/// Why a line is no road at all; empty if it may be one.
std::string_view why_no_road(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    constexpr double least_extent_px = 50;
    const bool closed = trace.line.closed;
    if (extent_of(trace.line.points) < least_extent_px) return "is too small";
    if (seen.widths_long < 10 && (seen.round > 0.9 || (closed && !drawing.is_plain))) return "is a disc with a hole";
    if (!has_edges_of_road(trace, seen, drawing)) return "does not keep between two edges";
    if (seen.odds < (trace.grown == 0 ? 2.5 : 1.5) && seen.sharp < 0.9) return "does not stand out from the picture";
    if (trace.doubts.size() > 20 || seen.guessed > 0.1 + 0.4 * seen.explained) return "runs through a tangle";
    if (seen.uniform < 0.7) return "is not of one material";
    if (!trace.outlined && seen.twinned > 0.75) return "is one of two that run side by side";
    if (seen.lopsided > (seen.widths_long > 300 ? 0.5 : 0.7) && seen.widths_long > 40 && !trace.outlined)
        return "is the outline of an area";
    if (!closed && (seen.steady < 0.8 || (seen.sharp < 0.75 && trace.grown == 0))) return "has no steady width";
    if (trace.grown > 0 && (seen.widths_long < 40 || seen.turns < 0.4)) return "is a row of letters or spots";
    if (!explains_enough(seen, closed)) return "is only a small part of the picture";
    return {};
}

/// Whether an end of an open line comes near the other end, or touches the line.
bool nearly_closes(const Trace& trace) {
    const Ruler ruler(trace.line);
    const auto touches = [&](Vec2 end) { return ruler.feet_of(end, 1.5 * trace.width + 2).size() > 1; };
    const Vec2 first = trace.line.points.front();
    const Vec2 last = trace.line.points.back();
    const double facing =
        glm::dot(direction(last, first), tangent_at(trace.line.points, false, 0) +
                                             tangent_at(trace.line.points, false, trace.line.points.size() - 1));
    return glm::distance(first, last) < (facing > 0.5 ? 0.15 : 0.05) * ruler.length() || touches(first) ||
           touches(last);
}

/// Why a road may not be the whole course, or not the only one; empty if nothing speaks against it.
std::string_view why_in_doubt(const Trace& trace, const Measures& seen, std::optional<bool> closed) {
    const Line& line = trace.line;
    if (seen.left.apart > 0.25) return "the picture has another long line like the course";
    if (seen.left.away > (line.closed ? 0.12 : 0.06) || seen.left.beside > 0.3 || seen.left.bolder > 0.025)
        return "the road forks, and much of it is left out";
    if (seen.bare > 0.025) return "the course leaves the road";
    if (!line.closed && !closed && nearly_closes(trace))
        return "the course may be a loop with a gap in it, which --closed or --open would settle";
    return {};
}

} // namespace

Verdict Verifier::judge(const Trace& trace, std::optional<bool> closed) const {
    constexpr double no_road = 0.25;
    constexpr double open_course = 0.85; // most courses are loops, and a part of a loop is open
    constexpr double each_doubt = 0.01;
    const double length = path_length(trace.line.points, trace.line.closed);
    const Measures seen = measure(trace, length, drawing_, edges_);
    const double fit = seen.bounded * (1 - 2 * seen.bare) * std::max(3 * seen.uniform - 2, 0.7) *
                       (1 - std::min(seen.left.away + 2 * seen.left.bolder, 0.2)) * (2 + seen.sharp) / 3 *
                       (1 - std::min(seen.guessed, 1.0) / 4) /
                       (1 + each_doubt * (static_cast<double>(trace.doubts.size()) + seen.wiggles));
    Verdict verdict{.score =
                        std::sqrt(seen.explained) * fit * (trace.line.closed || closed == false ? 1 : open_course)};
    // A stroke in an occupancy map would take in the walls.
    const bool ignores_walls = drawing_.is_grey_map() && !trace.outlined;
    if (ignores_walls) verdict.score *= 0.9;
    if (const std::string_view reason = why_no_road(trace, seen, drawing_); !reason.empty()) {
        verdict.flaw = fmt::format("no course found: the likeliest line {}", reason);
        verdict.score *= no_road;
    } else {
        verdict.flaw = why_in_doubt(trace, seen, closed);
    }
    // With a second colour beside the paper's, another reading may fit where this one is only near.
    const double sharp_enough = drawing_.materials.size() > 1 ? 0.97 : 0.8;
    verdict.beyond_doubt = verdict.flaw.empty() && !ignores_walls && seen.explained > 0.85 && seen.sharp > sharp_enough &&
                           seen.bounded > 0.98 && trace.doubts.empty() && seen.left.away + seen.left.beside == 0 &&
                           (trace.line.closed || !trace.outlined);
    verdict.summary =
        fmt::format("score {:.3f} {} w {:.1f} L/w {:.0f} turns {:.1f} wig {:.1f} up {:.2f} str {:.2f} expl {:.2f} bnd "
                    "{:.2f} shp {:.2f} uni {:.2f} std {:.2f} lop {:.2f} twin {:.2f} apart {:.2f} away {:.2f} bes "
                    "{:.2f} bold {:.2f} bare {:.2f} odds {:.1f} guess {:.2f} dbt {} {}",
                    verdict.score, trace.line.closed ? "loop" : "open", trace.width, seen.widths_long, seen.turns,
                    seen.wiggles, seen.upright, seen.straight, seen.explained, seen.bounded, seen.sharp, seen.uniform,
                    seen.steady, seen.lopsided, seen.twinned, seen.left.apart, seen.left.away, seen.left.beside,
                    seen.left.bolder, seen.bare, seen.odds, trace.guessed / length, trace.doubts.size(), verdict.flaw);
    return verdict;
}

} // namespace diorama::extract
