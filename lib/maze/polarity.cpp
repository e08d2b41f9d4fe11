#include "maze/polarity.hpp"

#include "base/maths.hpp"
#include "maze/piece.hpp"
#include "maze/search.hpp"
#include "vision/threshold.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

constexpr double plain_skew = 0.5;    // one tone covers 60% more than the other
constexpr double hairline_skew = 1.5; // four times as much: such thin lines are hardly corridors

bool is_two_way(const Plan& plan) {
    return outline_of(plan) == Outline::sound && std::ranges::count(plan.openings, 1, &Opening::share) == 2;
}

/// Whether both ends are given, and lie on long walls rather than on dots. Among single pixels that is a mere slip.
bool lie_on_walls(const GivenEnds& given, const Plan& plan) {
    const double largest_dot = maths::square(2 * (plan.corridor_px + plan.wall_px));
    const auto is_on_wall = [&](std::optional<Pixel> end) {
        return end && plan.walls.test(*end) && static_cast<double>(reach(plan.walls, *end).count()) > largest_dot;
    };
    return plan.corridor_px > 1 && is_on_wall(given.start) && is_on_wall(given.goal);
}

/// The evidence, from the strongest to the weakest.
bool light_wins(const Plan& light, const Plan& dark, double skew, const GivenEnds& given) {
    if (is_two_way(light) || is_two_way(dark)) return is_two_way(light);
    if (lie_on_walls(given, dark)) return true;
    const bool light_is_riddled = outline_of(light) == Outline::riddled;
    const bool dark_is_riddled = outline_of(dark) == Outline::riddled;
    if (skew >= plain_skew) return !light_is_riddled || dark_is_riddled || skew >= hairline_skew;
    return dark_is_riddled && !light_is_riddled && skew > -plain_skew / 2 && !lie_on_walls(given, light);
}

} // namespace

Reading::Reading(const Image& image, WallTone tone, std::optional<int> threshold)
    : page(image, tone, threshold), marks(find_color_marks(image, tone)), plan(plan_at(0)) {}

Plan Reading::plan_at(int strictness) const {
    Bitmap ink = page.ink(strictness);
    for (const ColorMark& mark : marks) paint(ink, mark.shape, false);
    return survey(std::move(ink));
}

Reading read_likelier_tone(const Image& image, const GivenEnds& given) {
    const double skew = ink_skew(image);
    Reading dark(image, WallTone::dark, {});
    if (skew < -plain_skew || (skew < plain_skew && is_two_way(dark.plan) && !lie_on_walls(given, dark.plan)))
        return dark;
    Reading light(image, WallTone::light, {});
    return light_wins(light.plan, dark.plan, skew, given) ? std::move(light) : std::move(dark);
}

} // namespace diorama::maze
