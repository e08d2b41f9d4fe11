#include "extract/verify/verifier.hpp"

#include "extract/nearest.hpp"
#include "extract/verify/measures.hpp"
#include "geometry/crossings.hpp"

#include <fmt/format.h>

// Each rule here changes the counts of scripts/evaluate-courses, or those on real pictures, when it is left out.
namespace diorama::extract {
namespace {

constexpr double nearly_all = 0.95; // of a share
constexpr double most = 0.85;
constexpr double much = 0.7;
constexpr double clean_edges = 0.9;   // `sharp` of a drawn road
constexpr double ragged_edges = 0.72; // `sharp` of a robot's map, or less
constexpr double widths_in_letter = 20;
constexpr double widths_in_icon = 30;
constexpr double widths_in_thin_line = 100;
constexpr double turns_of_oval = 1.25; // or fewer
constexpr double turns_of_icon = 1.9;  // or fewer

/// A pen's steady line on white paper is more often a sign or a face than the corridor of a robot's map.
bool may_be_room(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    return drawing.free_space || drawing.is_grey_map() ||
           (drawing.has_map_greys && !trace.outlined && !trace.steady && seen.explained.edges > much);
}

/// Whether it only ever moves one way across the picture, as the graph of a function does. A loop may come back
/// in the same way, along a second graph that crosses the first.
bool is_graph(const Line& line) {
    constexpr double jitter = 1.15;
    double across = 0;
    for (std::size_t index = 1; index < line.points.size(); ++index)
        across += std::abs(line.points[index].x - line.points[index - 1].x);
    const double span = bounds_of(line.points).size().x;
    return across < jitter * span * (line.closed ? 2 : 1) && span > much * extent_of(line.points);
}

/// Whether it has the size and the shape of something other than a course; empty if not.
std::string_view why_no_course_shape(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    constexpr double least_extent_px = 50;
    constexpr double widths_round_hole = 10;
    constexpr double turns_of_row = 0.5;
    constexpr double least_upright_in_grid = 0.4;
    constexpr std::size_t most_crossings = 30;
    const Line& line = trace.line;
    const Box2 inside = Box2{Vec2(0), Vec2(drawing.image.width, drawing.image.height)}.grown(-trace.width / 2);
    const bool is_alone = seen.explained.edges > nearly_all;
    const bool runs_off =
        is_alone && !line.closed && !inside.contains(line.points.front()) && !inside.contains(line.points.back());
    const bool is_room = may_be_room(trace, seen, drawing);
    const bool is_short = seen.widths_long < widths_in_icon;
    const bool is_row = seen.turns < turns_of_row;
    const std::size_t crossings = self_crossings(resample(line.points, line.closed, 4), line.closed).size();
    if (extent_of(line.points) < least_extent_px) return "is too small";
    if (line.closed && (seen.round > most ? is_short : seen.widths_long < widths_round_hole && !is_room))
        return "is a disc with a hole";
    if (!line.closed && seen.widths_long < widths_in_letter && !runs_off) return "is as short as a letter";
    if (is_graph(line) && (line.closed ? crossings > 0 && seen.wide_roads > 0 && seen.explained.edges < much
                                       : !is_alone || (is_row && !is_short)))
        return "is the curve of a chart";
    if (trace.dilation > 0 && (is_row || seen.widths_long < (is_alone ? widths_round_hole : widths_in_icon)))
        return "is a row of letters or spots";
    const bool is_plain = seen.mirrored > most || (seen.turns < turns_of_icon && !is_room);
    // The corridors of a building are as plain, but longer than those of a sign, and open into doors and dead ends.
    const bool is_corridor =
        drawing.has_map_greys && (trace.outlined || drawing.paper.red < 20) && line.closed &&
        (seen.widths_long > widths_in_letter ? seen.explained.edges > most : is_alone && (is_room || !trace.steady));
    if (is_short && is_plain && trace.dilation == 0 && !runs_off && !is_corridor &&
        !(is_alone && seen.sharp > nearly_all))
        return "is part of an icon or a sign";
    const bool is_grid = seen.upright > least_upright_in_grid && seen.turns_off > 2;
    if (crossings > most_crossings || is_grid) return "runs through a tangle";
    return {};
}

/// The corridors of a robot's map are ragged, and dashes have gaps. Any other road has clean edges.
bool has_edges_of_road(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    constexpr double least_sharp = 0.65;
    constexpr double least_sharp_in_room = 0.25;
    constexpr double least_sharp_dots = 0.15;
    constexpr double least_steady = 0.4;
    constexpr double least_steady_dots = 0.8;
    constexpr double least_explained = 0.55;
    constexpr double most_guessed = 0.15;
    if (trace.dilation != 0) return seen.steady > least_steady_dots && seen.sharp > least_sharp_dots;
    if (seen.guessed > most_guessed && seen.sharp * seen.explained.edges < most) return false;
    if (seen.steady < least_steady && seen.explained.edges < most) return false;
    if (seen.bounded < (may_be_room(trace, seen, drawing) ? much : most)) return false;
    return seen.sharp > ragged_edges ||
           (seen.sharp > (may_be_room(trace, seen, drawing) ? least_sharp_in_room : least_sharp) &&
            seen.explained.edges > least_explained && seen.uniform > nearly_all);
}

/// The plainer a shape is, the more often it is something else, and the more of the picture it has to explain.
/// A long winding line that is all there is of its colour may lie on anything: squared paper, or a street map.
bool explains_enough(const Measures& seen, bool closed) {
    constexpr double little = 0.1;
    constexpr double some = 0.2;
    constexpr double widths_in_emblem = 75;
    constexpr double widths_in_grid = 150;
    if (seen.round > most || (seen.upright > much && seen.widths_long > widths_in_grid))
        return seen.explained.edges > nearly_all;
    const bool is_frame = closed && seen.turns < turns_of_oval && seen.upright > 0.5;
    const bool is_emblem = seen.mirrored > most && (seen.widths_long < widths_in_emblem || seen.sharp < clean_edges);
    if (is_frame || is_emblem) return seen.explained.edges > most;
    if (seen.sharp > nearly_all && seen.of_material > much && seen.widths_long > widths_in_thin_line &&
        seen.turns > turns_of_oval / (closed ? 1 : 2))
        return seen.explained.bold_edges > little;
    return closed
               ? seen.explained.bold_edges > (seen.turns < turns_of_oval || seen.of_material < little ? 2 * some : some)
               : seen.explained.edges > much;
}

/// Why a line is no road at all; empty if it may be one.
std::string_view why_no_road(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    constexpr double most_texture = 0.25;
    constexpr double least_centred = 0.8;
    constexpr double least_times_denser = 1.3;
    constexpr Vec2 most_guessed{0.1, 0.5}; // if it explains nothing, and if everything
    constexpr double widths_in_outline = 300;
    if (const std::string_view reason = why_no_course_shape(trace, seen, drawing); !reason.empty()) return reason;
    if (!has_edges_of_road(trace, seen, drawing)) return "does not keep between two edges";
    if (seen.texture > most_texture || (seen.explained.times_denser < least_times_denser && seen.sharp < clean_edges))
        return "does not stand out from the picture";
    if (trace.dilation == 0 && !trace.is_centre_line() && seen.widths_long < 2 * widths_in_icon &&
        seen.centred < least_centred)
        return "is not of one material";
    if (seen.guessed > glm::mix(most_guessed.x, most_guessed.y, seen.explained.edges))
        return "is guessed for much of its length";
    const double least_widths = trace.outlined ? widths_in_thin_line : widths_in_icon;
    if (seen.widths_long > least_widths &&
        seen.between_areas > (seen.widths_long > widths_in_outline || seen.sharp < most ? 0.5 : much))
        return "is the outline of an area";
    if (!explains_enough(seen, trace.line.closed)) return "is only a small part of the picture";
    return {};
}

/// Whether an end of an open line comes near the other end, or touches the line.
bool nearly_closes(const Trace& trace) {
    constexpr double longest_gap = 0.05; // of its length, and three times that if the ends face each other
    const std::vector<Vec2>& points = trace.line.points;
    const LineIndex course(trace.line);
    const auto touches = [&](Vec2 end) { return course.feet_of(end, 1.5 * trace.width + 2).size() > 1; };
    const Vec2 onward = tangent_at(points, false, 0) + tangent_at(points, false, points.size() - 1);
    const bool face = glm::dot(direction(points.back(), points.front()), onward) > 0.5;
    return glm::distance(points.front(), points.back()) < (face ? 3 : 1) * longest_gap * course.length() ||
           touches(points.front()) || touches(points.back());
}

/// Why a road may not be the whole course, or not the only one; empty if nothing speaks against it.
std::string why_in_doubt(const Trace& trace, const Measures& seen, const Drawing& drawing, const ReadOptions& options) {
    constexpr double longest_other_line = 0.25; // of the course
    constexpr double longest_branches = 0.12;   // of a loop, and half that of an open course
    constexpr double most_escape_roads = 2;
    constexpr double most_guessed_off_centre = 0.04;
    constexpr double most_kinks = 3;
    const bool closed = trace.line.closed;
    if (drawing.free_space && !trace.gaps.empty()) return "the way through the map is blocked";
    if (seen.other_line > longest_other_line) return "the picture has another long line like the course";
    if (seen.branches > longest_branches / (closed ? 1 : 2) || seen.turns_off > most_escape_roads || seen.has_other_way)
        return "the road forks, and much of it is left out";
    if (!trace.doubts.empty())
        return "it is not clear which way the road goes at " + options.placement.position_text(trace.doubts[0]);
    if (!trace.is_centre_line() && seen.kinks > most_kinks && seen.sharp < nearly_all)
        return "the course zigzags off the road";
    if (!trace.is_centre_line() && seen.guessed > most_guessed_off_centre && seen.centred < most)
        return "the course does not keep to the line that is painted on the road";
    // A loop whose two sides run together looks like one open road, but for the places where they part.
    if (!closed && trace.dilation == 0 && seen.widths_long > widths_in_letter && seen.sharp < clean_edges)
        return "the course may be a narrow loop";
    if (!closed && !options.closed && nearly_closes(trace))
        return "the course may be a loop with a gap in it, which --closed or --open would settle";
    return {};
}

/// How much of the picture a course explains, and how well it fits there; near 1 at best.
double score_of(const Trace& trace, const Measures& seen, const Drawing& drawing, const ReadOptions& options) {
    constexpr double centre_line = 1.05; // which shows the way even where the road runs into itself
    constexpr double open_course = 0.85; // most courses are loops, and a part of a loop is open
    constexpr double over_walls = 0.9;   // a stroke in an occupancy map takes in the walls
    constexpr double several_materials = 0.8;
    constexpr double blurred = 0.55;
    constexpr double wide_road_left_out = 0.8;
    constexpr double each_turn = 0.01;
    const double fit = std::sqrt(seen.explained.edges * seen.centred) * glm::mix(blurred, 1.0, seen.sharp) *
                       seen.bounded * std::max(seen.uniform * seen.uniform, several_materials);
    return fit * std::max(1 - 2 * seen.wide_roads, wide_road_left_out) / (1 + each_turn * seen.small_turns) *
           (1 - seen.guessed / 2) * (trace.is_centre_line() && trace.dilation == 0 ? centre_line : 1) *
           (trace.line.closed || options.closed == false ? 1 : open_course * (nearly_closes(trace) ? open_course : 1)) *
           (drawing.is_grey_map() && !trace.outlined ? over_walls : 1);
}

bool is_beyond_doubt(const Trace& trace, const Measures& seen, const Drawing& drawing) {
    constexpr double all = 0.98;
    // With a second colour beside the paper's, another reading may fit where this one is only near.
    const double sharp_enough = drawing.materials.size() > 1 ? all : most;
    const bool may_hide_bends = drawing.svg && seen.widths_long < 2 * widths_in_thin_line;
    return seen.explained.edges > (trace.line.closed ? most : all) && seen.sharp > sharp_enough && seen.bounded > all &&
           seen.branches + seen.wide_roads + trace.shared == 0 && !may_hide_bends &&
           (trace.outlined ? trace.line.closed : !drawing.is_grey_map());
}

Verdict judge_road(const Trace& trace, const Measures& seen, const Drawing& drawing, const ReadOptions& options) {
    constexpr double no_road = 0.25;
    const std::string_view reason = why_no_road(trace, seen, drawing);
    Verdict verdict{.score = score_of(trace, seen, drawing, options) * (reason.empty() ? 1 : no_road),
                    .flaw = reason.empty() ? why_in_doubt(trace, seen, drawing, options)
                                           : fmt::format("{}: the likeliest line {}", no_course, reason)};
    verdict.beyond_doubt = verdict.flaw.empty() && is_beyond_doubt(trace, seen, drawing);
    verdict.summary = fmt::format("{} {:.1f} px wide and {:.0f} widths long, explains {:.2f}, edges {:.2f} sharp",
                                  trace.line.closed ? "loop" : "open", trace.width, seen.widths_long,
                                  seen.explained.edges, seen.sharp);
    return verdict;
}

/// People dot a crossing straight through. Where links cross and turn sharply, they may belong together another way.
bool turns_at_crossing(const Line& line) {
    constexpr double least_cosine = 0.76; // 40 degrees
    const auto link = [&](std::size_t index) {
        return direction(line.points[index], line.points[(index + 1) % line.points.size()]);
    };
    const auto turns = [&](std::size_t index) {
        return glm::dot(link(index), link(std::max<std::size_t>(index, 1) - 1)) < least_cosine ||
               glm::dot(link(index), link(std::min(index + 1, line.points.size() - 2))) < least_cosine;
    };
    return std::ranges::any_of(self_crossings(line.points, line.closed),
                               [&](const Crossing& at) { return turns(at.first.segment) || turns(at.second.segment); });
}

/// Markers that someone has surely put there outscore any trace, so that a flaw in them stops the run.
Verdict judge_markers(const Answer& marked, const Dots& dots, const Drawing& drawing) {
    constexpr double least_lead = 1.2;
    constexpr double least_spread = 0.25; // of the picture; less is a legend
    constexpr double surely_meant = 1.1;
    const Line& road = marked.trace.line;
    const double reach = marked.trace.reach();
    const bool is_on_line = marked.evidence == Evidence::line;
    const double on_road = is_on_line ? LineIndex(road).share_near(marked.line, reach) : 1;
    const bool are_waypoints = dots.are_many() && !marked.conflict;
    const bool follow_line =
        is_on_line && !dots.green.empty() && (are_waypoints || LineIndex(marked.line).share_near(road, reach) > most);
    const bool is_certain =
        !dots.faint && (dots.pure || (are_waypoints && !marked.guides.empty()) || road.points.empty() || follow_line);
    const bool is_meant =
        is_certain || (are_waypoints && extent_of(marked.line.points) >
                                            least_spread * std::max(drawing.image.width, drawing.image.height));

    Verdict verdict{.score = is_meant ? surely_meant : 0,
                    .beyond_doubt = is_certain && on_road > nearly_all,
                    .summary =
                        fmt::format("the order leads by {:.2f}, links {:.2f} on the road", marked.lead, on_road)};
    if (dots.smeared && drawing.is_jpeg) {
        verdict.flaw = "the picture has faint spots of colour, as JPEG leaves of one-pixel markers, and those need PNG "
                       "or a wider brush";
    } else if (marked.conflict) {
        verdict.flaw = marked.conflict->what();
    } else if (!is_meant || dots.smeared) {
        verdict.flaw = "the coloured dots may be part of the picture, not markers";
    } else if (marked.lead < least_lead ||
               (marked.evidence == Evidence::bending && marked.guides.empty() && turns_at_crossing(marked.line))) {
        verdict.flaw = "the markers can be joined in more than one order";
    } else if (on_road <= nearly_all) {
        verdict.flaw = "the markers are too few for the bends, so their links leave the road";
    }
    return verdict;
}

} // namespace

Verdict Verifier::judge(const Answer& answer) const {
    if (!answer.is_traced()) return judge_markers(answer, dots_, drawing_);
    std::call_once(edges_made_, [&] { edges_.emplace(*drawing_.ink.shade); });
    return judge_road(answer.trace, measure(answer.trace, drawing_.image, *edges_), drawing_, options_);
}

} // namespace diorama::extract
