#include "maze/verify/way.hpp"

#include "maze/verify/stray_ink.hpp"
#include "vision/chord.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// Replaces a route that crosses faint ink by the way round it, for as long as there is one.
void check_ink(Answer& answer, const Evidence& evidence) {
    constexpr double doubt_of_a_level = 0.15;
    constexpr double doubt_of_a_grid = 0.3;
    const Page& page = evidence.reading.page;
    if (page.is_clean(answer.route.guide)) return;
    StrayInk stray(answer, evidence);
    const bool has_one_ink = !evidence.reading.has_colors() && evidence.reading.marks.empty();
    if (has_one_ink && stray.is_shortcut(answer))
        answer.obscure("the route crosses a figure that may be a piece of wall");
    std::optional<InkLevel> crossed = stray.crossed_by(answer.route);
    while (crossed) {
        std::optional<Answer> other = stray.way_round(answer, *crossed);
        if (!other) break;
        const std::optional<InkLevel> its_ink = stray.crossed_by(other->route);
        if (its_ink && *its_ink <= *crossed) break;
        answer = std::move(*other);
        crossed = its_ink;
    }
    if (!crossed) return;
    // Shadows, folds and watermarks are paler than walls, and broader than a line or two.
    const bool may_be_wall = *crossed <= light_ink || (*crossed < faint_lines && stray.is_one_line());
    const bool is_grid = may_be_wall && stray.is_grid(static_cast<InkLevel>(*crossed + 1));
    answer.doubt += is_grid ? doubt_of_a_grid : doubt_of_a_level * (faint_lines + 1 - *crossed);
    if (may_be_wall && !is_grid) answer.flaw = "the only route crosses a line that may be a faint or thin wall";
}

/// Colour on the route may be a wall that lightness does not show, and colour beside it a line that is no wall.
void check_colors(Answer& answer, const Evidence& evidence) {
    constexpr double doubt_of_color = 0.4;
    constexpr double share_of_specks = 0.03; // JPEG leaves a few of false colour along coloured walls
    Bitmap colored = answer.plan->floor;
    colored |= answer.plan->walls;
    colored &= evidence.reading.other_colored;
    const auto all = static_cast<double>(colored.count());
    colored -= evidence.trails;
    // A reading in which the colour turns out to be a drawn route has made sense of it.
    answer.score += (all - static_cast<double>(colored.count())) / (all + 1);
    for (const End& end : {answer.ends->start, answer.ends->goal})
        colored.fill(end.at - static_cast<int>(end.radius_px), end.at + static_cast<int>(end.radius_px), false);
    const auto is_colored = [&](Pixel at) { return colored.test(at); };
    const auto touches = [&](Pixel at) {
        return std::ranges::any_of(four_ways, [&](Pixel way) { return is_colored(at + way); });
    };
    if (std::ranges::any_of(answer.route.guide, is_colored) ||
        sampled_mean(answer.route.path, touches) > share_of_specks)
        answer.doubt += doubt_of_color;
}

/// Walls may be as light as a tint on the floor, and then the plan is made of the tint.
void check_hues(Answer& answer, const Image& image) {
    constexpr std::size_t reach = 4;
    constexpr double clear_difference = 24;
    constexpr int many_pixels = 3;
    const Path& guide = answer.route.guide;
    const auto color_at = [&](std::size_t index) { return image.at(guide[index].x, guide[index].y); };
    const auto differ = [](Color a, Color b) { return glm::length(difference(a, b)) > clear_difference; };
    int on_lines = 0;
    for (std::size_t index = reach; index + reach < guide.size(); ++index) {
        const Color color = color_at(index);
        const Color before = color_at(index - reach);
        const bool is_as_light = 3 * std::abs(lightness(color) - lightness(before)) < clear_difference;
        on_lines += is_as_light && differ(color, before) && !differ(before, color_at(index + reach)) ? 1 : 0;
    }
    if (on_lines > many_pixels) answer.flaw = "the only route crosses coloured lines that may be walls";
}

/// A mark that fills its cell tints the walls round it, and they are then taken out with it. Where the route leaves
/// the mark, each colour must be a blend of those before and after it.
void check_rim_of_mark(Answer& answer, const End& end, const Image& image) {
    constexpr std::size_t reach = 4;
    constexpr double clear_difference = 70;
    const double corridor = answer.plan->corridor.usual;
    if (end.radius_px < 0.45 * corridor || end.radius_px > 0.7 * corridor || 4 * answer.plan->wall_px > corridor)
        return;
    const Path& guide = answer.route.guide;
    const auto color_at = [&](std::size_t index) { return image.at(guide[index].x, guide[index].y); };
    for (std::size_t index = reach; index + reach < guide.size(); ++index) {
        if (distance_between(guide[index], end.at) > corridor) continue;
        const Vec3 change = difference(color_at(index + reach), color_at(index - reach));
        const Vec3 own = difference(color_at(index), color_at(index - reach));
        if (chroma(color_at(index)) > clear_difference &&
            glm::length(glm::cross(own, change)) > clear_difference * glm::length(change))
            answer.flaw = "a mark hides walls along the route";
    }
}

/// Evening out the light takes broad walls for shade, and leaves only their edges. In the picture itself, the floor is
/// always paler than the wall beside it.
void check_floor(Answer& answer, const Reading& reading) {
    constexpr int grain = 4;
    const FloorPlan& plan = *answer.plan;
    const Page& page = reading.page;
    const auto color_at = [&](Pixel at) { return reading.image.at(at.x, at.y); };
    const auto paleness = [&](Pixel at) { return lightness(color_at(at)) * (reading.tone == WallTone::dark ? 1 : -1); };
    // How strongly a pixel speaks of a wall. A drawn route may be as dark as the walls for a while, or darker.
    const auto likeness_to_wall = [&](Pixel at) {
        constexpr double of_paper = 6;
        const std::optional<Pixel> edge = nearest_set(plan.walls, at, plan.corridor.usual);
        if (!edge) return 0.0;
        const Pixel deeper = *edge + glm::sign(*edge - at);
        const Pixel wall = plan.walls.test(deeper) && paleness(deeper) < paleness(*edge) ? deeper : *edge;
        const int paler = paleness(at) - paleness(wall);
        if (!page.is_ink(at, light_ink)) return page.is_ink(wall, usual_ink) && paler <= grain ? of_paper : 0;
        return std::abs(paler) <= grain && std::abs(chroma(color_at(at)) - chroma(color_at(wall))) <= 4 * grain ? 1.0
                                                                                                                : 0;
    };
    constexpr double most_by_accident = 0.15;
    if (page.has_shades() && sampled_mean(answer.route.guide, likeness_to_wall) > most_by_accident)
        answer.obscure("the only route runs inside a broad wall");
}

void check_widths(Answer& answer) {
    constexpr double doubt_of_slivers = 2;
    constexpr double doubt_of_open_space = 4;
    const FloorPlan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const auto width_at = [&](Pixel at) { return shortest_chord(plan.floor, at, 4 * (corridor + 1)); };
    const auto is_sliver = [&](Pixel at) { return width_at(at) < sure_passage * corridor - 1; };
    const auto is_open = [&](Pixel at) { return width_at(at) > 3 * (corridor + 1); };
    answer.doubt += sure_passage - answer.route.gap + doubt_of_slivers * sampled_mean(answer.route.guide, is_sliver);
    // Where the corridors vary, so may a true passage.
    const double evenness = plan.corridor.narrow / corridor;
    if (answer.route.gap < narrowest_passage / (evenness > 0.85 ? 1 : evenness > 0.6 ? 2 : 4))
        answer.flaw = "the only route squeezes through a gap far thinner than the corridors, likely a flaw in a wall";
    const double in_the_open = sampled_mean(answer.route.guide, is_open);
    answer.doubt += doubt_of_open_space * std::max(in_the_open - 0.1, 0.0);
    // If the whole floor is only a few corridors long, the page round a small maze was taken for a corridor.
    const double fewest_cells = plan.corridor.regularity < least_regularity ? 15 : 6;
    if ((corridor > 2 && plan.cells() < fewest_cells) || in_the_open > 0.5) {
        answer.flaw = "the only route runs through open space, likely round the outside of the maze";
        answer.doubt += doubt_of_open_space;
    }
}

} // namespace

void check_way(Answer& answer, const Evidence& evidence) {
    check_ink(answer, evidence);
    if (evidence.reading.has_colors()) check_colors(answer, evidence);
    if (doubt_of(*answer.plan) > poor_plan || answer.plan->cells() < few_cells)
        check_hues(answer, evidence.reading.image);
    if (!evidence.reading.marks.empty())
        for (const End& end : {answer.ends->start, answer.ends->goal})
            check_rim_of_mark(answer, end, evidence.reading.image);
    check_floor(answer, evidence.reading);
    check_widths(answer);
}

} // namespace diorama::maze
