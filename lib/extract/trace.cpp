#include "extract/trace.hpp"

#include "extract/centering.hpp"
#include "extract/junctions.hpp"
#include "extract/lanes.hpp"
#include "extract/pruning.hpp"
#include "extract/scribbles.hpp"
#include "extract/tidying.hpp"
#include "geometry/polyline.hpp"
#include "vision/thinning.hpp"

#include <algorithm>

namespace diorama::extract {

bool Trace::has_rival() const {
    constexpr double longest_caption_share = 0.2;
    return longest_other > longest_caption_share * path_length(line.points, line.closed);
}

bool Trace::leaves_much_out() const {
    constexpr double least_usual_share = 0.75;
    return share_used < least_usual_share;
}

std::optional<Trace> trace_line(const Surface& surface) {
    constexpr std::size_t most_edges = 20'000; // ten thousand crossings: a texture or a maze, not a course
    constexpr double least_widths_long = 4;
    constexpr double least_share_of_picture = 0.15;
    constexpr double least_share_used = 0.4;

    Network network = network_of(thin(surface.mask));
    Trace trace{.width = usual_width(network, surface), .outlined = surface.outlined};
    remove_artefacts(network, trace.width);
    trace.gaps = bridge_gaps(network, surface, trace.width);
    trace.longest_other = network.keep_longest_piece();
    if (network.edges.size() > most_edges) return {};
    const double drawn_length = network.length();

    const auto doubt = [&](const std::vector<Vec2>& places) {
        std::ranges::copy(places, std::back_inserter(trace.doubts));
    };
    doubt(split_shared_strokes(network, surface, trace.width));
    remove_spurs(network);
    doubt(remove_side_roads(network, surface, trace.width));
    doubt(pass_through_junctions(network, surface, trace.width));
    if (network.edges.empty()) return {};

    Edge& course = *std::ranges::max_element(network.edges, {}, &Edge::length);
    const double shortest = std::max(least_widths_long * trace.width,
                                     least_share_of_picture * std::max(surface.mask.width(), surface.mask.height()));
    trace.share_used = course.length() / drawn_length;
    if (course.length() < shortest || trace.share_used < least_share_used) return {};
    const bool closed = course.nodes[0] == course.nodes[1];
    trace.line = centred(without_scribbles(std::move(course.points), closed, trace.doubts, surface.mask, trace.width),
                         closed, surface, trace.width);
    return trace;
}

std::optional<Trace> trace_picture(const Image& image, const std::vector<Dot>& dots) {
    const auto is_clear = [](const std::optional<Trace>& trace) {
        constexpr std::size_t most_doubts = 4;
        return trace && trace->doubts.size() <= most_doubts && !trace->has_rival() && !trace->leaves_much_out();
    };
    std::optional<Trace> all = trace_line(find_surface(find_ink(image), dots));
    if (is_clear(all)) return all;
    // A bold rule under a title is clear too, but shorter than the picture.
    std::optional<Trace> bold = trace_line(find_surface(boldest(find_ink(image)), dots));
    if (is_clear(bold) && path_length(bold->line.points, bold->line.closed) > std::max(image.width, image.height))
        return bold;
    return all;
}

} // namespace diorama::extract
