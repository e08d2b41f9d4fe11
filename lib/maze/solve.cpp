#include "maze/solve.hpp"

#include "base/error.hpp"

#include "maze/leaks.hpp"
#include "maze/polarity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace diorama::maze {
namespace {

std::string describe_failure(const Route& route) {
    switch (route.doubt) {
    case Doubt::neck:
        return "the only route squeezes through a gap far thinner than the corridors, likely a flaw in a wall";
    case Doubt::faint:
        return "the only route vanishes under a small change of threshold, so it likely crosses a faint wall";
    case Doubt::margin: return "the only route runs through open space, likely round the outside of the maze";
    default: return "no route joins the ends";
    }
}

/// Whether an end is only a stretch where the outer wall is faint, which a stricter reading closes.
bool has_false_opening(const Reading& reading, int strictness, const Solution& solution) {
    constexpr int stricter_by = 4;
    if (!reading.page.has_shades()) return false;
    const int stricter = std::min(strictness + stricter_by, Page::most_strict);
    const double corridor_px = solution.plan.corridor_px;
    Bitmap faint_ink = reading.page.ink(stricter);
    faint_ink -= dilated(reading.page.ink(strictness), 1 + flaw_radius(solution.plan) / 2);
    return std::ranges::any_of(std::array{*solution.ends.start, *solution.ends.goal}, [&](const End& end) {
        if (end.kind != EndKind::opening || !nearest_set(faint_ink, end.at, corridor_px)) return false;
        const auto is_same = [&](const Opening& opening) {
            return distance_between(opening.at, end.at) <= corridor_px + solution.plan.wall_px;
        };
        return std::ranges::none_of(reading.plan_at(stricter).openings, is_same);
    });
}

/// Nobody sets a maze whose ends are a few steps apart, but two letters of a word may pass for them.
bool is_trivial(const Solution& solution) {
    const bool both_given = solution.ends.start->kind == EndKind::given && solution.ends.goal->kind == EndKind::given;
    const int side = std::min(solution.plan.floor.width(), solution.plan.floor.height());
    return !both_given &&
           static_cast<double>(solution.path.size()) < std::min(6 * solution.plan.corridor_px, side / 3.0);
}

Solution attempt(const Reading& reading, Plan plan, int strictness, const GivenEnds& given) {
    Solution solution{.plan = std::move(plan)};
    const Ends& ends = solution.ends = choose_ends(solution.plan, reading.marks, given);
    solution.problem = ends.problem;
    if (solution.problem.empty() && has_false_opening(reading, strictness, solution))
        solution.problem = "an opening closes under a small change of threshold, so it is likely a faint wall";
    if (!solution.problem.empty()) return solution;

    Route route = find_sound_route(reading.page, strictness, solution.plan, ends.start->at, ends.goal->at);
    const bool is_sound = !route.path.empty() && route.doubt == Doubt::none;
    solution.verdict = is_sound ? Verdict::solved : Verdict::no_route;
    if (!is_sound) solution.problem = describe_failure(route);
    solution.path = std::move(route.path);
    if (is_sound && is_trivial(solution)) {
        solution.verdict = Verdict::ends_not_found;
        solution.problem = "the two likeliest ends are only a few steps apart";
    }
    return solution;
}

/// A stricter reading mends walls, and so may settle which openings are real. Beyond that, ends that come and go
/// with the threshold are a guess.
bool may_replace(const Solution& first, const Solution& next, int strictness) {
    const auto dots_of = [](const Solution& solution) {
        return std::ranges::count(solution.ends.candidates, EndKind::dot, &End::kind);
    };
    const auto is_known = [&](const End& end) {
        if (end.kind == EndKind::given) return true;
        if (strictness > 0) return end.kind != EndKind::dot || dots_of(first) == dots_of(next);
        const auto is_at = [&](const std::optional<End>& old) {
            return old && distance_between(old->at, end.at) <= next.plan.corridor_px;
        };
        return is_at(first.ends.start) || is_at(first.ends.goal);
    };
    return next.verdict == Verdict::solved && is_known(*next.ends.start) && is_known(*next.ends.goal);
}

bool is_riddled(const Solution& solution) {
    return outline_of(solution.plan) == Outline::riddled;
}

/// Faint walls call for a stricter reading, and blurred narrow corridors for a more lenient one.
Solution reconsider(const Reading& reading, Solution first, const GivenEnds& given) {
    constexpr int much_stricter = 4;
    const bool has_route = first.verdict == Verdict::solved;
    for (const int strictness : {2, much_stricter, 6, -2}) {
        Solution next = attempt(reading, reading.plan_at(strictness), strictness, given);
        if (!may_replace(first, next, strictness) || (has_route && strictness < 0)) continue;
        if (!is_riddled(next)) return next;
        // Where the outer wall is full of gaps, so may the inner ones be: the route must hold at a far stricter
        // reading.
        if (has_route && strictness >= much_stricter && 10 * next.path.size() <= 11 * first.path.size()) return first;
    }
    if (has_route) {
        first.verdict = Verdict::no_route;
        first.problem = "the walls are full of gaps that depend on the threshold, so no route can be trusted";
    }
    return first;
}

} // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"solved", "no-route", "ends-not-found"};
    return names.at(static_cast<std::size_t>(verdict));
}

void require_within(std::optional<Pixel> end, Pixel size, std::string_view option) {
    if (!end || (end->x >= 0 && end->y >= 0 && end->x < size.x && end->y < size.y)) return;
    throw Error(fmt::format("{} {},{} lies beyond the maze, which is {} x {}", option, end->x, end->y, size.x, size.y),
                "give the column, then the row, from 0 at the top left");
}

Solution solve_image(const Image& image, const SolveOptions& options) {
    longest_side.enforce(std::max(image.width, image.height));
    require_within(options.given.start, {image.width, image.height}, "--start");
    require_within(options.given.goal, {image.width, image.height}, "--goal");
    Reading reading = options.tone || options.threshold
                          ? Reading(image, options.tone.value_or(WallTone::dark), options.threshold)
                          : read_likelier_tone(image, options.given);
    Solution first = attempt(reading, std::move(reading.plan), 0, options.given);
    if (!reading.page.has_shades() || (first.verdict == Verdict::solved && !is_riddled(first))) return first;
    return reconsider(reading, std::move(first), options.given);
}

} // namespace diorama::maze
