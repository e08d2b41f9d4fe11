#include "maze/polarity.hpp"

#include "base/maths.hpp"
#include "maze/search.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

/// How many signs of an end a reading accounts for: openings, and marks and given ends that lie on its floor.
std::ptrdiff_t ends_explained(const Reading& reading, const GivenEnds& given) {
    const Plan& plan = reading.plan;
    constexpr std::size_t most_wall_to_floor = 4; // more is the paper round a drawing
    if (outline_of(plan) == Outline::riddled || plan.walls.count() > most_wall_to_floor * plan.floor.count()) return 0;
    const auto is_on_floor = [&](std::optional<Pixel> at) { return at && plan.floor.test(*at); };
    const auto signs = std::ranges::count_if(gather_marks(reading.marks, plan), is_on_floor, &End::at) +
                       std::ranges::count_if(std::array{given.start, given.goal}, is_on_floor);
    return std::ranges::count(plan.openings, 1, &Opening::share) + std::min<std::ptrdiff_t>(signs, 2);
}

/// A closed maze with a margin is closed either way round. The true floor then lies just within the false one.
bool lies_just_within(const Plan& inner, const Plan& outer) {
    if (outline_of(inner) != Outline::closed || outline_of(outer) != Outline::closed) return false;
    const PixelBox in = box_of(inner.floor);
    const PixelBox out = box_of(outer.floor);
    return out.surrounds(in) && glm::all(glm::greaterThan(2 * in.size(), out.size()));
}

/// The evidence, from the strongest to the weakest.
bool light_wins(const Reading& light, const Reading& dark, double skew, const GivenEnds& given) {
    if (skew >= hairline_skew && !is_two_way(dark.plan)) return true;
    if (lies_just_within(dark.plan, light.plan)) return false;
    if (lies_just_within(light.plan, dark.plan)) return true;
    const auto for_light = ends_explained(light, given);
    const auto for_dark = ends_explained(dark, given);
    if (for_light >= 2 && for_light > for_dark && is_whole(light.plan)) return true;
    if (for_dark >= 2 && for_dark >= for_light && is_whole(dark.plan))
        return for_dark == for_light && skew >= plain_skew && is_two_way(light.plan);
    if (skew < -plain_skew) return false;
    if (lie_on_walls(given, dark.plan)) return true;
    const bool light_is_riddled = outline_of(light.plan) == Outline::riddled;
    const bool dark_is_riddled = outline_of(dark.plan) == Outline::riddled;
    if (skew >= plain_skew) return !light_is_riddled || dark_is_riddled;
    return dark_is_riddled && !light_is_riddled && skew > -plain_skew / 2 && !lie_on_walls(given, light.plan);
}

} // namespace

Reading::Reading(const Image& image, WallTone tone, std::optional<int> threshold)
    : page(image, tone, threshold),
      marks(find_color_marks(image, tone, {{0, 0}, Pixel(image.width, image.height) - 1})), plan(plan_at(0)) {
    // A wooden table hides red marks, and a blank margin lets coloured walls pass for some.
    const PixelBox maze = box_of(plan.floor);
    const bool fills_picture = 4.0 * maze.size().x * maze.size().y > 3.0 * image.width * image.height;
    if (fills_picture || maze.empty() || (marks.empty() && is_two_way(plan))) return;
    const std::vector<ColorMark> first_marks = std::exchange(marks, find_color_marks(image, tone, maze));
    if (marks.size() != first_marks.size()) plan = plan_at(0);
}

Plan Reading::plan_at(int strictness) const {
    Bitmap ink = page.ink(strictness);
    for (const ColorMark& mark : marks) paint(ink, mark.shape, false);
    return survey(std::move(ink));
}

Reading read_likelier_tone(const Image& image, const GivenEnds& given) {
    const double skew = ink_skew(image);
    Reading dark(image, WallTone::dark, {});
    const bool is_likely =
        skew < -plain_skew ? outline_of(dark.plan) != Outline::riddled : skew < plain_skew && is_two_way(dark.plan);
    if (skew < -hairline_skew || (is_likely && !lie_on_walls(given, dark.plan))) return dark;
    Reading light(image, WallTone::light, {});
    return light_wins(light, dark, skew, given) ? std::move(light) : std::move(dark);
}

} // namespace diorama::maze
