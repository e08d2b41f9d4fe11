#include "extract/verify/verifier.hpp"

#include "extract/measures.hpp"
#include "extract/ruler.hpp"
#include "extract/verify/measuring.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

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

/// Lines on white paper are more often a sign or a face than a robot's map.
bool may_be_room(const Trace& trace, const Drawing& drawing) {
    return drawing.free_space || (drawing.has_map_greys && (drawing.paper.red < 240 || !trace.outlined));
}

bool runs_off(const Line& line, const Image& image) {
    const Box2 inside = Box2{Vec2(0), Vec2(image.width, image.height)}.grown(-line.widths[0] / 2);
    return !inside.contains(line.points.front()) && !inside.contains(line.points.back());
}

/// Whether it only ever moves one way across the picture, as the graph of a function does.
bool is_graph(const Line& line) {
    double across = 0;
    for (std::size_t index = 1; index < line.points.size(); ++index)
        across += std::abs(line.points[index].x - line.points[index - 1].x);
    const double span = std::abs(line.points.back().x - line.points.front().x);
    return across < 1.03 * span && span > 0.7 * extent_of(line.points);
}

/// The corridors of a robot's map are ragged, and dashes have gaps. Any other road has clean edges.
bool has_edges_of_road(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    if (seen.bounded < 0.7 || seen.sharp < 0.25) return false;
    if (seen.sharp > 0.72 && seen.steady > 0.45)
        return seen.sharp > 0.85 || seen.lopsided < 0.7 || drawing.has_map_greys;
    if (seen.guessed > 0.15 || trace.doubts.size() > 2) return false;
    if (trace.grown != 0) return seen.steady > 0.8 && seen.widths_long > 30;
    return may_be_room(trace, drawing) && seen.explained > 0.55 && seen.uniform > 0.97;
}

/// Why a line is no road at all; empty if it may be one.
std::string_view why_no_road(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    constexpr double least_extent_px = 50;
    const bool closed = trace.line.closed;
    if (extent_of(trace.line.points) < least_extent_px) return "is too small";
    if (closed && seen.widths_long < (seen.round > 0.9 ? 20 : may_be_room(trace, drawing) ? 0 : 10))
        return "is a disc with a hole";
    if (!closed && seen.widths_long < 16 && !runs_off(trace.line, drawing.image)) return "is as short as a letter";
    if (!closed && seen.explained < 0.95 && is_graph(trace.line)) return "is the curve of a chart";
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
std::string_view why_in_doubt(const Trace& trace, const Measures& seen, const Drawing& drawing,
                              std::optional<bool> closed) {
    const Line& line = trace.line;
    if (drawing.free_space && !trace.gaps.empty()) return "the way through the map is blocked";
    if (seen.left.apart > 0.25) return "the picture has another long line like the course";
    if (seen.left.away > (line.closed ? 0.12 : 0.06) || seen.left.beside > 0.3 || seen.left.bolder > 0.025)
        return "the road forks, and much of it is left out";
    // A loop whose two sides run together looks like one open road, but for the places where they part.
    if (!line.closed && trace.grown == 0 && seen.widths_long > 12 && (seen.sharp < 0.88 || seen.bare > 0.005))
        return "the course may be a narrow loop";
    if (seen.bare > 0.025) return "the course leaves the road";
    if (!line.closed && !closed && nearly_closes(trace))
        return "the course may be a loop with a gap in it, which --closed or --open would settle";
    return {};
}

/// How well a course fits the part of the picture that it runs through; near 1 at best.
double fit_of(const Trace& trace, const Measures& seen) {
    constexpr double each_turn = 0.01;
    // A line that is painted along the middle shows the way even where the road runs into itself.
    const double painted = trace.is_centre_line() ? 1.03 : 1;
    const double edges = seen.bounded * (2 + seen.sharp) / 3;
    const double material = (1 - 2 * seen.bare) * std::max(3 * seen.uniform - 2, 0.7);
    const double complete = 1 - std::min(seen.left.away + 2 * seen.left.wide, 0.2);
    const double certain = 1 - std::min(seen.guessed, 1.0) / 4;
    return painted * edges * material * complete * certain /
           (1 + each_turn * (static_cast<double>(trace.doubts.size()) + seen.wiggles));
}

bool is_beyond_doubt(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    // With a second colour beside the paper's, another reading may fit where this one is only near.
    const double sharp_enough = drawing.materials.size() > 1 ? 0.97 : 0.8;
    const bool may_hide_bends = drawing.draw_thin && seen.widths_long < 200;
    return seen.explained > (trace.line.closed ? 0.85 : 0.98) && seen.sharp > sharp_enough && seen.bounded > 0.98 &&
           trace.doubts.empty() && seen.left.away + seen.left.beside == 0 && (trace.line.closed || !trace.outlined) &&
           !may_hide_bends;
}

std::string summary_of(const Trace& trace, const Measures& seen) {
    return fmt::format("{} {:.1f} px wide and {:.0f} widths long, edges {:.2f} sharp and {:.2f} near, explains {:.2f}, "
                       "guesses {:.2f}, leaves {:.2f} beside, {:.2f} away and {:.2f} apart",
                       trace.line.closed ? "loop" : "open", trace.width, seen.widths_long, seen.sharp, seen.bounded,
                       seen.explained, seen.guessed, seen.left.beside, seen.left.away, seen.left.apart);
}

} // namespace

Verdict Verifier::judge(const Trace& trace, std::optional<bool> closed) const {
    constexpr double no_road = 0.25;
    constexpr double open_course = 0.85; // most courses are loops, and a part of a loop is open
    constexpr double over_walls = 0.9;
    const Measures seen = measure(trace, drawing_, edges_);
    // A stroke in an occupancy map would take in the walls.
    const bool ignores_walls = drawing_.is_grey_map() && !trace.outlined;
    Verdict verdict{.score = std::sqrt(seen.explained) * fit_of(trace, seen) * (ignores_walls ? over_walls : 1) *
                             (trace.line.closed || closed == false ? 1 : open_course)};
    if (const std::string_view reason = why_no_road(trace, seen, drawing_); !reason.empty()) {
        verdict.flaw = fmt::format("{}: the likeliest line {}", no_course, reason);
        verdict.score *= no_road;
    } else {
        verdict.flaw = why_in_doubt(trace, seen, drawing_, closed);
    }
    verdict.beyond_doubt = verdict.flaw.empty() && !ignores_walls && is_beyond_doubt(trace, seen, drawing_);
    verdict.summary = fmt::format("score {:.3f}, {}{}{}", verdict.score, summary_of(trace, seen),
                                  verdict.flaw.empty() ? "" : "; ", verdict.flaw);
    return verdict;
}

} // namespace diorama::extract
