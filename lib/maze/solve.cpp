#include "maze/solve.hpp"

#include "base/error.hpp"
#include "maze/leaks.hpp"
#include "maze/piece.hpp"
#include "vision/threshold.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::maze {
namespace {

/// The picture, read with walls of one tone.
struct Reading {
    Reading(const Image& image, WallTone tone, std::optional<int> threshold)
        : page(image, tone, threshold), marks(find_color_marks(image, tone)), plan(plan_at(0)) {}

    [[nodiscard]] Plan plan_at(int strictness) const {
        Bitmap ink = page.ink(strictness);
        for (const ColorMark& mark : marks) paint(ink, mark.shape, false);
        return survey(std::move(ink));
    }

    Page page;
    std::vector<ColorMark> marks;
    Plan plan;
};

/// Read the wrong way round, a maze has an opening at every wall, or none.
enum class Outline { riddled, closed, divided, sound };

Outline outline_of(const Plan& plan) {
    if (plan.openings.empty()) return Outline::closed;
    if (plan.openings.size() > most_openings) return Outline::riddled;
    return std::ranges::all_of(plan.openings, &Opening::leads_to_main_part) ? Outline::sound : Outline::divided;
}

/// Walls are dark as a rule, and the thinner tone. Where the two rules disagree or say little, the outline decides.
/// Whether there is a route never does, or a blocked maze would be solved along its walls.
Reading read_picture(const Image& image, const SolveOptions& options) {
    if (options.tone || options.threshold) return {image, options.tone.value_or(WallTone::dark), options.threshold};
    constexpr double plain_skew = 0.6; // one tone covers twice as much as the other
    const double skew = ink_skew(image);
    Reading dark(image, WallTone::dark, {});
    const Outline if_dark = outline_of(dark.plan);
    if (skew < -plain_skew || (skew < plain_skew && if_dark >= Outline::divided)) return dark;

    Reading light(image, WallTone::light, {});
    const Outline if_light = outline_of(light.plan);
    const bool light_wins = skew < plain_skew ? if_light >= Outline::divided || (skew > plain_skew / 2 && if_light > if_dark)
                                              : if_light >= if_dark;
    return light_wins ? std::move(light) : std::move(dark);
}

std::string describe_failure(const Route& route) {
    switch (route.doubt) {
    case Doubt::neck:
        return "the only route squeezes through a gap far thinner than the corridors, likely a flaw in a wall";
    case Doubt::faint:
        return "the only route vanishes under a small change of threshold, so it likely crosses a faint wall";
    default: return "no route joins the ends";
    }
}

Solution attempt(const Reading& reading, Plan plan, int strictness, const GivenEnds& given) {
    Solution solution{.plan = std::move(plan)};
    solution.ends = choose_ends(solution.plan, reading.marks, given);
    solution.problem = solution.ends.problem;
    if (!solution.problem.empty()) return solution;

    Route route =
        find_sound_route(reading.page, strictness, solution.plan, solution.ends.start->at, solution.ends.goal->at);
    const bool is_sound = !route.path.empty() && route.doubt == Doubt::none;
    solution.verdict = is_sound ? Verdict::solved : Verdict::no_route;
    if (!is_sound) solution.problem = describe_failure(route);
    solution.path = std::move(route.path);
    return solution;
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
    Reading reading = read_picture(image, options);
    Solution first = attempt(reading, std::move(reading.plan), 0, options.given);
    if (first.verdict == Verdict::solved || !reading.page.has_shades()) return first;

    // Faint walls call for a stricter reading, and blurred narrow corridors for a more lenient one.
    for (const int strictness : {2, 4, 6, -2}) {
        Solution next = attempt(reading, reading.plan_at(strictness), strictness, options.given);
        if (next.verdict == Verdict::solved) return next;
    }
    return first;
}

} // namespace diorama::maze
