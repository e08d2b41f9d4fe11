#include "extract/trace/trace.hpp"

#include "base/groups.hpp"
#include "extract/nearest.hpp"
#include "extract/trace/steps.hpp"
#include "vision/region_shape.hpp"
#include "vision/thinning.hpp"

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
Network middle_lines(const Bitmap& mask, double width, Precision precision) {
    const double pixels_across = precision == Precision::fine ? 18 : 4;
    const auto side = static_cast<int>(width / pixels_across);
    if (side < 2) return network_of(thin(mask));
    Network network = network_of(thin(reduced(mask, side)));
    for (Edge& edge : network.edges) {
        for (Vec2& point : edge.points) point = (point + 0.5) * static_cast<double>(side) - 0.5;
        edge.points = resample(edge.points, false, 1);
    }
    return network;
}

/// Leaves only the part of a network that has most of its length in `piece`. Returns the lines of all its long parts.
std::vector<DrawnLine> keep_own_part(Network& network, const Region& piece, const Surface& surface, double width) {
    constexpr double least_share_of_own = 0.1;
    Groups parts(network.node_count);
    for (const Edge& edge : network.edges) parts.merge(edge.nodes[0], edge.nodes[1]);
    std::vector<double> lengths(network.node_count);
    std::vector<int> inside(network.node_count);
    for (const Edge& edge : network.edges) {
        lengths[parts.leader(edge.nodes[0])] += edge.length();
        for (std::size_t index = edge.points.size() / 2 % 16; index < edge.points.size(); index += 16)
            inside[parts.leader(edge.nodes[0])] += holds(piece, edge.points[index]) ? 1 : 0;
    }
    const std::size_t own = std::ranges::max_element(inside) - inside.begin();
    const Arms arms = network.arms();
    std::vector<DrawnLine> lines;
    std::vector<bool> others;
    for (const Edge& edge : network.edges) {
        const std::size_t part = parts.leader(edge.nodes[0]);
        others.push_back(part != own);
        if (lengths[part] >= least_share_of_own * lengths[own])
            lines.push_back({edge.points, std::max(width_along(edge, surface, width) - 2 * surface.dilation, 1.0),
                             part == own ? 0 : part + 1,
                             arms[edge.nodes[0]].size() == 1 || arms[edge.nodes[1]].size() == 1});
    }
    network.remove(others);
    return lines;
}

/// The course through a network whose only dead ends are its own ends and the tips of hairpins.
std::optional<Trace> follow(Network network, Trace trace, const Surface& surface, Precision precision, int layout) {
    constexpr double least_widths_long = 4;
    split_shared_strokes(network, surface, trace, layout == 1);
    remove_side_roads(network, surface, trace, layout);
    pass_through_junctions(network, surface, trace, layout == 1);
    if (network.edges.empty()) return {};
    Edge& longest = *std::ranges::max_element(network.edges, {}, &Edge::length);
    if (longest.length() < least_widths_long * trace.width + 16) return {};
    trace.line = {.points = std::move(longest.points), .closed = longest.nodes[0] == longest.nodes[1]};
    if (precision == Precision::rough) {
        trace.line = evenly_spaced(trace.line, std::max(trace.width, 4.0));
        return trace;
    }
    centre(trace, surface);

    const LineIndex course(trace.line);
    const auto is_elsewhere = [&](Vec2 place) { return course.nearest(place).off > trace.width + 2; };
    std::erase_if(trace.doubts, is_elsewhere);
    std::erase_if(trace.gaps, [&](const auto& gap) { return is_elsewhere((gap[0] + gap[1]) / 2.0); });
    for (double& each : trace.line.widths) each = std::max(each - 2 * surface.dilation, 1.0);
    trace.width = trace.drawn_width = median(trace.line.widths);
    return trace;
}

} // namespace

std::vector<Trace> trace_lines(const Surface& surface, const Region& piece, const Drawing& drawing,
                               Precision precision) {
    constexpr std::size_t most_edges = 6000; // more are a texture or a maze, not a course
    constexpr std::size_t most_edges_in_layouts = 60;
    constexpr double most_of_loop_in_tails = 0.1; // shorter tails are where the pen overshot in closing a loop
    const std::vector<Region> pieces = find_regions(surface.mask, Connectivity::eight);
    const Region& whole = *std::ranges::find_if(pieces, [&](const Region& each) {
        return holds(each, {piece.runs[0].begin, piece.runs[0].y});
    });
    Network network = middle_lines(surface.mask, stroke_width(whole), precision);
    if (network.edges.size() > most_edges) return {};
    const auto [width, steady] = usual_width(network, surface, whole);
    Trace start{.width = width, .outlined = surface.outlined, .dilation = surface.dilation, .steady = steady};
    remove_artefacts(network, surface, width);
    start.gaps = bridge_gaps(network, surface, width, drawing.ink.mask);
    if (network.edges.empty()) return {};
    start.drawn = keep_own_part(network, whole, surface, width);

    const auto is_hairpin = [&, own_width = width](const Edge& edge) {
        return start.steady && !surface.is_room && looks_like_hairpin(edge, surface, own_width);
    };
    remove_spurs(network, 2, is_hairpin);
    Network loop = network;
    remove_spurs(loop, 0, is_hairpin);
    const bool has_tails = network.length() > (1 + most_of_loop_in_tails) * loop.length();
    std::vector<Trace> traces;
    const int layouts = precision == Precision::fine && network.edges.size() < most_edges_in_layouts ? 3 : 1;
    for (const Network* const lines : {&loop, &network})
        for (int layout = 0; layout < layouts && (lines == &loop || has_tails); ++layout) {
            std::optional<Trace> trace = follow(*lines, start, surface, precision, layout);
            if (!trace) break;
            traces.push_back(std::move(*trace));
            if (!traces.back().has_other_layout) break;
        }
    return traces;
}

} // namespace diorama::extract
