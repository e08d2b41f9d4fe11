#include "maze/rivals.hpp"

#include "maze/route/verify.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// An answer with less doubt than this leaves no other reading worth a look.
constexpr double slight_doubt = 0.35;

bool take_same_way(const Answer& a, const Answer& b) {
    const double reach = 2 * a.plan->corridor.usual + std::max(b.ends->start.radius_px, b.ends->goal.radius_px);
    const auto follows = [&](const Path& path, const Path& other) {
        const Bitmap band = band_along(other, static_cast<int>(reach), a.plan->floor);
        return std::ranges::all_of(path, [&](Pixel at) { return band.test(at); });
    };
    // Round the other side of a loop may be just as short.
    const auto [shorter, longer] = std::minmax({a.route.path.size(), b.route.path.size()});
    return 25 * longer < 26 * shorter || (follows(a.route.path, b.route.path) && follows(b.route.path, a.route.path));
}

/// Whether `other` is no rival to the likelier answer: it is the same, or the same but for a leak, or a blockage and
/// the way round it.
bool adds_nothing(const Answer& likelier, const Answer& other) {
    if (!likelier.ends || !other.ends) return !likelier.ends && !other.ends && likelier.flaw == other.flaw;
    if (!have_same_ends(likelier, other) || (other.is_obscured && other.score > likelier.score - slight_doubt))
        return false;
    const bool same_walls =
        likelier.tone == other.tone && (!likelier.plan->lacks_outer_wall || other.plan->lacks_outer_wall);
    // A maze that is clearly blocked is not opened by a far less likely reading.
    if (!likelier.has_route() || !other.has_route()) return same_walls && other.score < likelier.score + 2 * least_lead;
    const bool is_leak = other.route.gap < std::min(narrowest_passage, likelier.route.gap);
    const bool is_shorter = other.route.path.size() < likelier.route.path.size();
    const bool is_sound = likelier.doubt < slight_doubt && doubt_of(*likelier.plan) < poor_plan;
    return (same_walls && (is_shorter ? is_leak : is_sound)) || take_same_way(likelier, other);
}

/// Each reading is another chance for a blot to look like a letter or an arrow. A true one is seen more than once.
void doubt_lone_sightings(Answers& answers) {
    for (Answer& answer : answers) {
        const auto is_weak = [](const End& end) {
            return (end.weight < sure_weight && end.kind != EndKind::opening) || end.kind == EndKind::word;
        };
        if (!answer.has_route() || !answer.passed() || answer.name == answers.front().name) continue;
        const EndPair& ends = *answer.ends;
        if (ends.start.kind == EndKind::given || !(is_weak(ends.start) || is_weak(ends.goal))) continue;
        if (ends.start.kind == ends.goal.kind && ends.is_directed() &&
            (ends.start.kind == EndKind::arrow || doubt_of(*answer.plan) < slight_doubt))
            continue; // each confirms the other
        const auto confirms = [&](const Answer& other) {
            return other.name != answer.name && other.ends && have_same_ends(answer, other);
        };
        if (doubt_of(*answer.plan) < poor_plan && std::ranges::any_of(answers, confirms)) continue;
        answer.flaw = "the ends are not clear";
        answer.score -= 2 * least_lead;
    }
}

/// A poor plan may have ends and a route by chance, where a far better one has none.
void doubt_poor_plans(Answers& answers) {
    constexpr double clearly_better = 1.5;
    double best = lowest_score;
    for (const Answer& answer : answers)
        if (answer.plan_score > best && looks_like_maze(*answer.plan)) best = answer.plan_score;
    for (Answer& answer : answers)
        if (answer.passed() && best > answer.plan_score + (looks_like_maze(*answer.plan) ? clearly_better : 0))
            answer.flaw = "the walls are not clear";
}

/// A reading that loses a stretch of the outer wall finds openings amid the maze that the plainest reading shows.
void doubt_inner_openings(Answers& answers) {
    const Answer& plainest = answers.front();
    const FloorPlan& plan = *plainest.plan;
    if (plan.lacks_outer_wall || !looks_like_maze(plan)) return;
    const int reach = static_cast<int>(plan.corridor.usual + 2 * plan.wall_px) + 1;
    const PixelBox box = box_of(plan.floor);
    const auto is_amid = [&](const End& end) {
        return end.kind == EndKind::opening && plan.floor.test(end.at) &&
               box.surrounds({end.at - reach, end.at + reach}) &&
               std::ranges::none_of(four_ways, [&](Pixel way) { return plan.is_outside(end.at + reach * way); });
    };
    for (Answer& answer : answers) {
        if (!answer.has_route() || answer.name == plainest.name || answer.tone != plainest.tone ||
            answer.plan_score > plainest.plan_score + least_lead)
            continue;
        if (!is_amid(answer.ends->start) && !is_amid(answer.ends->goal)) continue;
        answer.flaw = "the outer wall is not clear";
        answer.score -= 2 * least_lead;
    }
}

} // namespace

Solution decide_among(Answers answers) {
    doubt_lone_sightings(answers);
    doubt_poor_plans(answers);
    doubt_inner_openings(answers);
    return decide(std::move(answers), least_lead, adds_nothing);
}

bool is_beyond_doubt(const Solution& solution) {
    const Answer& best = solution.answers.front();
    if (!solution.verified) return false;
    const auto& [start, goal, weight] = *best.ends;
    const bool are_alike = start.kind == goal.kind || start.kind == EndKind::given || goal.kind == EndKind::given;
    const bool are_sure =
        goal.kind == EndKind::room || (are_alike && std::min(start.weight, goal.weight) > sure_weight - 0.25);
    return are_sure && best.doubt + doubt_of(*best.plan) / 2 < slight_doubt;
}

} // namespace diorama::maze
