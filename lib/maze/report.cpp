#include "maze/report.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::maze {
namespace {

std::string as_option(std::string_view name, Pixel at) {
    return fmt::format("{} {},{}", name, at.x, at.y);
}

std::string suggest_ends(const std::vector<End>& candidates, const GivenEnds& given) {
    constexpr std::size_t most_listed = 8;
    std::vector<std::string> options;
    for (const End& end : candidates) {
        if (options.size() == most_listed) break;
        const bool as_start = !given.start && (given.goal || options.empty());
        options.push_back(as_option(as_start ? "--start" : "--goal", end.at));
    }
    if (options.empty()) return "give --start X,Y and --goal X,Y";
    if (given.start || given.goal) return "try " + join(options, " or ");
    if (options.size() == 1) options.emplace_back("--goal X,Y");
    return "try " + options.front() + " " + join(std::span(options).subspan(1), " or ");
}

} // namespace

Json report_of(const Solution& solution, const GivenEnds& given) {
    const Ends& ends = solution.ends;
    Json report = Json::object();
    report.set("status", name_of(solution.verdict));
    report.set("start", ends.start ? Json(ends.start->at) : Json())
        .set("goal", ends.goal ? Json(ends.goal->at) : Json());
    Json sources;
    Json moved = Json::object();
    if (ends.start && ends.goal) {
        sources = fmt::format("{}+{}", name_of(ends.start->kind), name_of(ends.goal->kind));
        if (given.start && *given.start != ends.start->at) moved.set("start", *given.start);
        if (given.goal && *given.goal != ends.goal->at) moved.set("goal", *given.goal);
    }
    report.set("ends_from", sources).set("moved_from", moved);
    report.set("steps", solution.verdict == Verdict::solved ? Json(solution.path.size() - 1) : Json());
    report.set("corridor_width", Json(solution.plan.corridor_px, 1));
    Json candidates = Json::array();
    for (const End& end : ends.candidates)
        candidates.push(Json::object().set("at", end.at).set("kind", name_of(end.kind)));
    report.set("candidates", candidates);
    if (!solution.problem.empty()) report.set("problem", solution.problem);
    return report;
}

Error refusal_of(const Solution& solution, const GivenEnds& given) {
    const Ends& ends = solution.ends;
    if (solution.verdict == Verdict::ends_not_found)
        return Error::negative(solution.problem,
                               suggest_ends(ends.candidates, given) + "; --preview shows what was understood");
    return Error::negative(fmt::format("{} ({} {})", solution.problem, as_option("--start", ends.start->at),
                                       as_option("--goal", ends.goal->at)),
                           "--preview shows how far the search reached, and --threshold sets what is wall");
}

Course course_along(const std::vector<Vec2>& line, const Plan& plan) {
    course_row_limit.enforce(static_cast<double>(line.size()), "leave out --route");
    Course course{.image_size = Vec2(plan.floor.width(), plan.floor.height()), .closed = false};
    for (const Vec2 point : line) course.rows.push_back({.position = point});
    course.widths.assign(line.size(), plan.corridor_px);
    return course;
}

} // namespace diorama::maze
