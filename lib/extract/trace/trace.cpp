#include "extract/trace/trace.hpp"

#include "extract/measures.hpp"
#include "extract/ruler.hpp"
#include "extract/trace/centering.hpp"
#include "extract/trace/junctions.hpp"
#include "extract/trace/lanes.hpp"
#include "extract/trace/pruning.hpp"
#include "extract/trace/tidying.hpp"
#include "geometry/polyline.hpp"
#include "vision/region_shape.hpp"
#include "vision/thinning.hpp"

#include <optional>

namespace diorama::extract {
namespace {

/// A pixel for each square of `side` pixels, set if all of them are, so that no wall is lost.
Bitmap reduced(const Bitmap& mask, int side) {
    Bitmap small(mask.width() / side, mask.height() / side);
    Bitmap band(mask.width(), 1);
    for (int y = 0; y < small.height(); ++y) {
        std::copy_n(mask.row(y * side), mask.row_words(), band.row(0));
        for (int row = y * side + 1; row < (y + 1) * side; ++row)
            std::transform(band.row(0), band.row(1), mask.row(row), band.row(0), std::bit_and{});
        band.for_each_run([&](int, int begin, int end) {
            small.fill({(begin + side - 1) / side, y}, {end / side - 1, y}, true);
        });
    }
    return small;
}

/// Thinning takes a pass for each pixel of the width, so a wide road is thinned at a smaller scale.
Network middle_lines(const Bitmap& mask, double width) {
    constexpr double pixels_across = 18;
    const auto side = static_cast<int>(width / pixels_across);
    if (side < 2) return network_of(thin(mask));
    Network network = network_of(thin(reduced(mask, side)));
    for (Edge& edge : network.edges) {
        for (Vec2& point : edge.points) point = (point + 0.5) * static_cast<double>(side) - 0.5;
        edge.points = resample(edge.points, false, 1);
    }
    return network;
}

/// Puts first the part that has most of its length in `piece`.
void bring_to_front(std::vector<Network>& parts, const Region& piece) {
    const auto length_inside = [&](const Network& part) {
        std::size_t points = 0;
        for (const Edge& edge : part.edges)
            for (std::size_t index = edge.points.size() / 2 % 16; index < edge.points.size(); index += 16)
                points += holds(piece, edge.points[index]) ? 1 : 0;
        return points;
    };
    std::swap(parts.front(), *std::ranges::max_element(parts, {}, length_inside));
}

std::vector<DrawnLine> lines_of(const std::vector<Network>& parts, const Surface& surface) {
    constexpr double least_share_of_first = 0.1;
    const double shortest = least_share_of_first * parts[0].length();
    std::vector<DrawnLine> lines;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (parts[part].length() < shortest) continue;
        const Arms arms = parts[part].arms();
        for (const Edge& edge : parts[part].edges)
            lines.push_back({edge.points, std::max(width_along(edge, surface) - 2 * surface.grown, 1.0), part,
                             arms[edge.nodes[0]].size() == 1 || arms[edge.nodes[1]].size() == 1});
    }
    return lines;
}

/// The course through a network whose only dead ends are its own ends and the tips of hairpins.
std::optional<Trace> follow(Network network, Trace trace, const Surface& surface, Precision precision) {
    constexpr double least_widths_long = 4;
    const double drawn_length = network.length();
    trace.doubts = split_shared_strokes(network, surface, trace.width);
    trace.guessed = 2 * std::max(network.length() - drawn_length, 0.0);
    for (const Vec2 place : remove_side_roads(network, surface, trace.width)) trace.doubts.push_back(place);
    for (const Vec2 place : pass_through_junctions(network, surface, trace.width)) trace.doubts.push_back(place);
    if (network.edges.empty()) return {};
    Edge& course = *std::ranges::max_element(network.edges, {}, &Edge::length);
    if (course.length() < least_widths_long * trace.width + 16) return {};
    const bool closed = course.nodes[0] == course.nodes[1];
    if (precision == Precision::rough) {
        trace.line = {.points = resample(course.points, closed, std::max(trace.width, 4.0)), .closed = closed};
        return trace;
    }
    trace.line = centred(std::move(course.points), closed, surface, trace.width, surface.outlined || !trace.steady);

    const Ruler ruler(trace.line);
    const auto is_elsewhere = [&](Vec2 place) { return ruler.nearest(place).off > trace.width + 2; };
    std::erase_if(trace.doubts, is_elsewhere);
    std::erase_if(trace.gaps, [&](const auto& gap) { return is_elsewhere((gap[0] + gap[1]) / 2.0); });
    for (const auto& [from, to] : trace.gaps) trace.guessed += glm::distance(from, to);
    for (double& each : trace.line.widths) each = std::max(each - 2 * surface.grown, 1.0);
    trace.width = trace.drawn_width = median(trace.line.widths);
    return trace;
}

} // namespace

std::vector<Trace> trace_lines(const Surface& surface, Pixel seed, const Bitmap& ink, Precision precision) {
    constexpr std::size_t most_edges = 6000;      // more are a texture or a maze, not a course
    constexpr double most_of_loop_in_tails = 0.1; // shorter tails are where the pen overshot in closing a loop
    const std::vector<Region> pieces = find_regions(surface.mask, Connectivity::eight);
    const Region& piece = *std::ranges::find_if(pieces, [&](const Region& each) { return holds(each, seed); });
    Network network = middle_lines(surface.mask, stroke_width(piece));
    if (network.edges.size() > most_edges) return {};
    const auto [width, steady] = usual_width(network, surface, piece);
    Trace start{.width = width, .outlined = surface.outlined, .steady = steady, .grown = surface.grown};
    remove_artefacts(network, surface, width);
    start.gaps = bridge_gaps(network, surface, width, ink);
    std::vector<Network> parts = connected_parts(std::move(network));
    if (parts.empty()) return {};
    bring_to_front(parts, piece);
    if (precision == Precision::fine) start.drawn = lines_of(parts, surface);

    const auto is_hairpin = [&, own_width = width](const Edge& edge) {
        return start.steady && !surface.outlined && looks_like_hairpin(edge, surface, own_width);
    };
    Network& open = parts[0];
    remove_spurs(open, 2, is_hairpin);
    Network loop = open;
    remove_spurs(loop, 0, is_hairpin);
    const bool has_tails = open.length() > (1 + most_of_loop_in_tails) * loop.length();
    std::vector<Trace> traces;
    if (auto trace = follow(std::move(loop), start, surface, precision)) traces.push_back(std::move(*trace));
    if (auto trace = has_tails ? follow(std::move(open), start, surface, precision) : std::nullopt)
        traces.push_back(std::move(*trace));
    return traces;
}

double reach_of(const Trace& trace) {
    constexpr double slip_of_the_hand = 0.004; // of the course's extent
    return trace.width + 2 + slip_of_the_hand * extent_of(trace.line.points);
}

} // namespace diorama::extract
