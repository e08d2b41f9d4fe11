#include "extract/read_course.hpp"

#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "extract/markers/marker_course.hpp"
#include "extract/nearest.hpp"
#include "extract/output/course_points.hpp"
#include "extract/propose/readings.hpp"
#include "extract/verify/verifier.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

/// Answers, each with its verdict.
struct Proposals {
    std::vector<Answer> answers;
    std::vector<std::string> notes;
    bool settled = false; ///< The last answer is beyond doubt.

    void add(Answer answer, const Verifier& verifier, std::string_view name) {
        const Verdict verdict = verifier.judge(answer);
        answer.score = verdict.score;
        answer.flaw = verdict.flaw;
        answer.trace.drawn.clear();
        notes.push_back(fmt::format("reading {}: score {:.3f}, {}; {}", name, verdict.score, verdict.summary,
                                    answer.passed() ? "passed" : answer.flaw));
        answers.push_back(std::move(answer));
        settled = verdict.beyond_doubt;
    }
};

void add_traces(Proposals& found, const Proposer& propose, const Verifier& verifier, const Drawing& drawing,
                const ReadOptions& options, bool may_settle) {
    for (const Reading& reading : propose()) {
        if ((may_settle && found.settled) || (options.reading && !options.reading->starts_with(reading.name))) continue;
        std::size_t count = 0;
        for_each_trace(reading, drawing, Precision::fine, [&](Trace trace) {
            const std::string name = ++count == 1 ? reading.name : fmt::format("{}.{}", reading.name, count);
            if (options.reading && name != *options.reading) return true;
            const std::string words =
                fmt::format("{} {}, {:.0f} long, near {}", trace.line.closed ? "a loop" : "an open course",
                            reading.words, trace.line.length() / options.placement.pixels_per_unit,
                            options.placement.position_text(bounds_of(trace.line.points).centre()));
            const Evidence evidence = trace.outlined ? Evidence::outlines : Evidence::stroke;
            found.add({{words, "--reading " + name}, evidence, std::move(trace)}, verifier, name);
            return !may_settle || !found.settled;
        });
    }
}

/// The markers first, then the plain readings, and all the others only if those leave any doubt.
Proposals propose_all(const Drawing& drawing, const Dots& dots, const ReadOptions& options) {
    const Verifier verifier(drawing, dots, options);
    Proposals found;
    if (options.mode == Mode::markers ||
        (options.mode == Mode::automatic && !options.reading && may_be_markers(dots, options)))
        found.add(marker_course(drawing, dots, options), verifier, "of the markers");
    if (found.settled || options.mode == Mode::markers) return found;
    const std::vector<Proposer> proposers = proposers_for(drawing);
    add_traces(found, proposers[0], verifier, drawing, options, true);
    const bool is_blank =
        std::ranges::all_of(found.answers, [](const Answer& each) { return each.flaw.starts_with(no_course); });
    if (is_blank) add_traces(found, proposers[1], verifier, drawing, options, true);
    const std::size_t done = is_blank ? 2 : 1;
    std::vector<Proposals> others(found.settled ? 0 : proposers.size() - done);
    parallel_for(others.size(), 1, [&](std::size_t index, std::size_t) {
        add_traces(others[index], proposers[done + index], verifier, drawing, options, false);
    });
    for (Proposals& other : others) {
        std::ranges::move(other.answers, std::back_inserter(found.answers));
        std::ranges::move(other.notes, std::back_inserter(found.notes));
    }
    return found;
}

/// Whether nearly all of `line` keeps within `reach` of the other, and passes along it in one direction.
bool keeps_to(const Line& line, const Line& other, double reach) {
    const double least_near = line.closed ? 0.98 : 0.96; // an end may stop at a dot or run on through it
    constexpr double most_against = 0.15;
    const LineIndex index(other);
    if (index.share_near(line, reach) < least_near) return false;
    const double against = share_of(stations_along(line, 100), [&](const Station& station) {
        return cross(tangent_at(other.points, other.closed, index.nearest(station.at).segment), station.normal) < 0;
    });
    return std::min(against, 1 - against) <= most_against;
}

/// Markers may take a part of a road.
bool agree(const Answer& a, const Answer& b) {
    constexpr double most_length_ratio = 1.2;
    if (!a.is_traced()) return a.passed() && keeps_to(a.line, b.trace.line, b.trace.reach());
    const auto& [first, second] = std::tie(a.trace.line, b.trace.line);
    const double reach = std::max({a.trace.width / 2, b.trace.width / 2, 2.0, extent_of(first.points) / 150});
    const auto [shorter, longer] = std::minmax({first.length(), second.length()});
    return b.is_traced() && first.closed == second.closed && longer < most_length_ratio * shorter &&
           keeps_to(first, second, reach) && keeps_to(second, first, reach);
}

/// By how much an answer must lead another. Scores tell two ways through one road apart, but not which of two things in
/// a picture is meant.
double margin_between(const Answer& best, const Answer& other) {
    constexpr double near_share = 0.025; // of the best score
    constexpr double wide_share = 0.08;  // dots are measured coarsely, and a painted line knows the way best
    constexpr double second_course = 0.2;
    if (!best.is_traced() || !other.is_traced()) return other.passed() ? best.score : 0;
    const double reach = std::max(best.trace.width, other.trace.width) + extent_of(best.trace.line.points) / 20;
    const bool lie_apart =
        other.score > best.score / 2 && LineIndex(best.trace.line).share_near(other.trace.line, reach) < 0.5;
    // Something else that fails, such as the streets under a route, has to be that much likelier.
    if (lie_apart) return (other.passed() ? 1 : -1) * second_course * best.score;
    const bool is_painted = other.trace.is_centre_line() && other.trace.dilation == 0 && !best.trace.is_centre_line();
    if (!other.passed()) return 0;
    return (best.trace.dilation != 0 || is_painted ? wide_share : near_share) * best.score;
}

/// What a traced course passes over that may have been meant as markers.
void warn_of_markers(Decision<Answer>& decision, const Drawing& drawing, const Dots& dots) {
    Answer& traced = decision.answers[0];
    const auto is_marked = [](const Answer& answer) { return !answer.is_traced() && !answer.conflict; };
    if (!dots.green.empty() && !dots.faint && std::ranges::any_of(decision.answers, is_marked))
        traced.warnings.push_back(describe({}, "the line was traced, and some coloured dots are left out",
                                           "use --mode markers if they are the course"));
    if (drawing.is_jpeg && has_specks(drawing, traced.trace))
        traced.warnings.push_back(
            describe({}, "the line was traced, but it has specks that may be markers which JPEG has wiped out",
                     "if so, save the drawing as PNG or use a wider brush"));
}

} // namespace

Decision<Answer> read_course(const Drawing& drawing, const ReadOptions& options) {
    constexpr std::size_t most_shown = 4;
    if (options.start &&
        !Box2{Vec2(-1), Vec2(drawing.image.width, drawing.image.height) - 0.5}.contains(*options.start))
        throw Error(fmt::format("--start {} lies outside the picture of {:.0f}x{:.0f}",
                                options.placement.position_text(*options.start), options.placement.size.x,
                                options.placement.size.y),
                    "give a column and a row");
    const Dots dots = find_dots(drawing.image);
    auto [answers, notes, settled] = propose_all(drawing, dots, options);
    if (options.note) std::ranges::for_each(notes, options.note);
    if (answers.empty() && options.reading)
        throw Error(fmt::format("--reading {} finds no line in this picture", in_quotes(*options.reading)),
                    "leave it out, and -v lists the readings");
    if (answers.empty()) return {};
    if (options.mode == Mode::markers && answers[0].conflict) throw Error(*answers[0].conflict);

    // Comparing lines takes time, and these are neither rivals nor worth showing.
    const double best = std::ranges::max_element(answers, {}, &Answer::score)->score;
    std::erase_if(answers, [&](const Answer& each) { return each.flaw.starts_with(no_course) && each.score < best; });
    Decision<Answer> decision = decide(std::move(answers), margin_between, agree);
    std::vector<Answer>& kept = decision.answers;
    if (decision.verified && kept[0].is_traced() && options.mode == Mode::automatic)
        warn_of_markers(decision, drawing, dots);
    std::ranges::stable_sort(kept.begin() + 1, kept.end(), std::greater{}, &Answer::score);
    kept.resize(std::min(kept.size(), most_shown));
    for (Answer& answer : kept) choose_points(answer, dots, options);
    return decision;
}

const Answer& chosen_answer(const Decision<Answer>& decision, const ReadOptions& options, bool best_effort) {
    if (decision.answers.empty())
        throw Error::negative(std::string(no_course),
                              "draw one line or two outlines, or dot the way in blue, green and red");
    const Answer* const chosen = decision.chosen(best_effort || options.reading || options.mode == Mode::markers);
    if (!chosen) throw refusal_among(decision.rivals());
    return *chosen;
}

} // namespace diorama::extract
