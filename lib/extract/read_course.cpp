#include "extract/read_course.hpp"

#include "extract/markers/marker_course.hpp"
#include "extract/markers/remains.hpp"
#include "extract/measures.hpp"
#include "extract/output/control_points.hpp"
#include "extract/output/heading.hpp"
#include "extract/propose/layer.hpp"
#include "extract/ruler.hpp"
#include "extract/traced_roads.hpp"
#include "geometry/polyline.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

/// A blue dot on the road is the start, and a red one with it the goal, if the picture has no other dots.
void take_ends_from_dots(Heading& heading, const Trace& trace, const Dots& dots) {
    const auto lone_on_road = [&](Hue hue) -> std::optional<Vec2> {
        const std::vector<Vec2> centres = dots.centres_of(hue);
        if (centres.size() != 1 || Ruler(trace.line).nearest(centres[0]).off > 3 * reach_of(trace)) return {};
        return centres[0];
    };
    if (!dots.deliberate || dots.faint || dots.all.size() > 2) return;
    if (!heading.start) heading.start = lone_on_road(Hue::blue);
    if (heading.start) heading.goal = lone_on_road(Hue::red);
}

Answer answer_of(const Road& road, const Dots& dots, const ReadOptions& options) {
    Heading heading{.start = options.start, .closed = options.closed, .earlier = options.earlier};
    take_ends_from_dots(heading, road.trace, dots);
    // The former version was made with the same options, so it has been reversed once already.
    if (options.reverse) std::ranges::reverse(heading.earlier);
    if (options.reverse && road.trace.line.closed && !heading.earlier.empty())
        std::ranges::rotate(heading.earlier, heading.earlier.end() - 1);
    Line line = headed_line(road.trace, heading);
    if (options.reverse) line.reverse();

    Answer answer{road, road.trace.outlined ? Evidence::outlines : Evidence::stroke,
                  options.spacing_px ? evenly_spaced(line, *options.spacing_px) : control_points(line)};
    constexpr double longest_sure_gap = 5; // widths
    std::vector<Vec2> doubts = road.trace.doubts;
    for (const auto& [from, to] : road.trace.gaps)
        if (glm::distance(from, to) > longest_sure_gap * road.trace.width) doubts.push_back((from + to) / 2.0);
    answer.doubtful_links = links_near(answer.line, doubts, road.trace.width);
    return answer;
}

Decision<Answer> only(Answer answer) {
    const bool passed = answer.passed();
    return {{std::move(answer)}, passed};
}

/// Markers need no look at the rest of the picture if they follow its line, or if it has none.
bool is_surely_meant(const Answer& marked, const Dots& dots, const Drawing& drawing) {
    if (marked.line.points.empty() || !dots.unmistakable || dots.faint) return false;
    return dots.pure || marked.evidence != Evidence::bending || !marked.guides.empty() ||
           layer_of(drawing.ink).likely == 0;
}

/// What the dots of a picture are, seen beside the road that was traced in it.
enum class DotsAre { scenery, rivals, the_course };

DotsAre weigh_dots(const Answer& marked, const Dots& dots, const Road& road) {
    constexpr double least_share_of_extent = 0.3; // less is a legend, or a chequered start line
    constexpr double least_share_of_length = 0.85;
    std::vector<Vec2> centres;
    centres.reserve(dots.all.size());
    for (const Dot& dot : dots.all) centres.push_back(dot.centre);
    const Line& line = road.trace.line;
    if (extent_of(centres) < least_share_of_extent * extent_of(line.points)) return DotsAre::scenery;
    if (marked.line.points.empty()) {
        // Faint spots may be noise, and get only a warning. A few green ones mark the sights of a lap.
        if (dots.faint || !dots.unmistakable) return DotsAre::scenery;
        const Ruler ruler(line);
        const auto is_on_road = [&](Vec2 at) { return ruler.nearest(at).off <= reach_of(road.trace); };
        return 4 * std::ranges::count_if(centres, is_on_road) > 3 * std::ssize(centres) ? DotsAre::rivals
                                                                                        : DotsAre::scenery;
    }
    const double length = path_length(marked.line.points, line.closed);
    const bool follows =
        marked.evidence == Evidence::line && length > least_share_of_length * path_length(line.points, line.closed);
    return follows && !dots.faint ? DotsAre::the_course : DotsAre::rivals;
}

/// Adds markers that are not beyond doubt to the traced answers.
void add_markers(Decision<Answer>& decision, Answer marked, const Dots& dots, const std::vector<Road>& roads) {
    const bool has_road = !roads.empty() && roads[0].passed();
    const DotsAre role = has_road ? weigh_dots(marked, dots, roads[0]) : DotsAre::rivals;
    if (role == DotsAre::scenery && !marked.line.points.empty())
        decision.answers[0].warnings.push_back(describe({}, "the line was traced, and some coloured dots are left out",
                                                        "use --mode markers if they are the course"));
    if (role == DotsAre::scenery) return;
    if (role == DotsAre::the_course) decision.answers.clear();
    if (has_road && role == DotsAre::rivals) decision.answers[0].options = "--mode trace";
    const bool stands_alone =
        roads.empty() || dots.unmistakable || role == DotsAre::the_course || marked.evidence == Evidence::line;
    decision.verified = marked.passed() && stands_alone && (!has_road || role == DotsAre::the_course);
    decision.answers.insert(marked.line.points.empty() ? decision.answers.end() : decision.answers.begin(),
                            std::move(marked));
}

} // namespace

Decision<Answer> read_course(const Drawing& drawing, const ReadOptions& options) {
    if (options.start &&
        !Box2{Vec2(-1), Vec2(drawing.image.width, drawing.image.height) - 0.5}.contains(*options.start))
        throw Error(fmt::format("--start {} lies outside the picture of {:.0f}x{:.0f}",
                                options.placement.position_text(*options.start), options.placement.size.x,
                                options.placement.size.y),
                    "give a column and a row");
    const Dots dots = find_dots(drawing.image);
    if (options.mode == Mode::markers) return only(marker_course(drawing, dots, options));
    const bool may_be_marked = options.mode == Mode::automatic && !options.reading;
    std::optional<Answer> marked = may_be_marked ? propose_markers(drawing, dots, options) : std::nullopt;
    if (marked && is_surely_meant(*marked, dots, drawing)) return only(std::move(*marked));

    const Decision<Road> roads = trace_roads(drawing, options);
    Decision<Answer> decision{.verified = roads.verified};
    for (const Road& road : roads.answers) decision.answers.push_back(answer_of(road, dots, options));
    // A start and a goal alone are the ends of a line, if there is one.
    if (marked && (!dots.centres_of(Hue::green).empty() || roads.answers.empty()))
        add_markers(decision, std::move(*marked), dots, roads.answers);
    if (may_be_marked && decision.verified && decision.answers[0].is_traced())
        if (const auto warning = warning_of_lost_markers(drawing, roads.answers[0].trace))
            decision.answers[0].warnings.push_back(*warning);
    return decision;
}

const Answer& chosen_answer(const Decision<Answer>& decision, const ReadOptions& options, bool best_effort) {
    if (decision.answers.empty())
        throw Error::negative("no course found",
                              "draw one line or two outlines, or dot the way in blue, green and red");
    const Answer* const chosen = decision.chosen(best_effort || options.reading || options.mode == Mode::markers);
    if (!chosen || chosen->line.points.empty()) throw refusal_among(decision.rivals());
    return *chosen;
}

} // namespace diorama::extract
