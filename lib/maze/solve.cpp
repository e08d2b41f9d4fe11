#include "maze/solve.hpp"

#include "base/error.hpp"
#include "maze/leaks.hpp"
#include "maze/piece.hpp"
#include "vision/threshold.hpp"

#include <fmt/core.h>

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

    [[nodiscard]] bool has_a_few_openings() const {
        return !plan.openings.empty() && plan.openings.size() <= most_openings;
    }

    Page page;
    std::vector<ColorMark> marks;
    Plan plan;
};

/// Walls are the thinner tone as a rule. Where that is not plainly so, the outline decides: read the wrong way round,
/// a maze has an opening at every wall, or none. Whether there is a route never decides, or a blocked maze would be
/// solved along its walls.
Reading read_picture(const Image& image, const SolveOptions& options) {
    if (options.tone || options.threshold) return {image, options.tone.value_or(WallTone::dark), options.threshold};
    constexpr double leaning = 0.3;
    constexpr double plainly = 0.6;
    const double skew = ink_skew(image);
    const bool seems_light = skew > leaning;
    Reading likely(image, seems_light ? WallTone::light : WallTone::dark, {});
    if (skew < -plainly || likely.has_a_few_openings() || (skew > plainly && likely.plan.openings.empty()))
        return likely;
    Reading other(image, seems_light ? WallTone::dark : WallTone::light, {});
    const bool is_better = other.has_a_few_openings() || (seems_light && other.plan.openings.empty());
    return is_better ? std::move(other) : std::move(likely);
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
