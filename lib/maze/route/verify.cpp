#include "maze/route/verify.hpp"

#include "base/maths.hpp"
#include "base/statistics.hpp"
#include "maze/route/hidden_walls.hpp"
#include "maze/route/stray_ink.hpp"
#include "maze/route/whole_maze.hpp"
#include "vision/chord.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"

#include <algorithm>
#include <utility>

namespace diorama::maze {
namespace {

/// The share of its corridors that have the usual width, in the least regular maze.
constexpr double least_regularity = 0.5;

/// So few prove little, and must be in better order.
constexpr double few_cells = 50;

/// The share of some evenly spread pixels of the path for which `holds(pixel)`.
template <class Test>
double sampled_share(const Path& path, Test holds) {
    constexpr std::size_t most_samples = 100;
    Path samples;
    for (std::size_t index = 0; index < path.size(); index += path.size() / most_samples + 1)
        samples.push_back(path[index]);
    return share_of(samples, holds);
}

/// Replaces a route that crosses faint ink by the way round it, for as long as there is one.
void check_ink(Answer& answer, const Evidence& evidence) {
    constexpr double doubt_of_a_level = 0.15;
    constexpr double doubt_of_a_grid = 0.3;
    const Page& page = evidence.reading.page;
    if (page.is_clean(answer.route.guide)) return;
    StrayInk stray(answer, evidence);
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
    const bool may_be_wall =
        *crossed <= light_ink || (*crossed < faint_lines && page.is_drawing() && stray.is_one_line());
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
    const auto is_colored = [&](Pixel at) { return colored.test(at); };
    const auto touches = [&](Pixel at) {
        return std::ranges::any_of(four_ways, [&](Pixel way) { return is_colored(at + way); });
    };
    if (std::ranges::any_of(answer.route.guide, is_colored) ||
        sampled_share(answer.route.path, touches) > share_of_specks)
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

/// Evening out the light takes broad walls for shade, and leaves only their edges. In the picture itself, the floor is
/// always paler than the wall beside it.
void check_floor(Answer& answer, const Reading& reading) {
    constexpr double share_of_accidents = 0.15;
    const FloorPlan& plan = *answer.plan;
    const auto color_at = [&](Pixel at) { return reading.image.at(at.x, at.y); };
    const auto paleness = [&](Pixel at) { return lightness(color_at(at)) * (reading.tone == WallTone::dark ? 1 : -1); };
    const auto is_like_wall = [&](Pixel at) {
        constexpr int grain = 4;
        const std::optional<Pixel> edge = nearest_set(plan.walls, at, plan.corridor.usual);
        if (!edge) return false;
        const Pixel deeper = *edge + glm::sign(*edge - at);
        const Pixel wall = plan.walls.test(deeper) && paleness(deeper) < paleness(*edge) ? deeper : *edge;
        // A drawn route may be darker than the walls.
        if (!reading.page.is_ink(at, light_ink)) return paleness(at) <= paleness(wall) + grain;
        return std::abs(paleness(at) - paleness(wall)) <= grain &&
               std::abs(chroma(color_at(at)) - chroma(color_at(wall))) <= 4 * grain;
    };
    if (reading.page.has_shades() && sampled_share(answer.route.guide, is_like_wall) > share_of_accidents)
        answer.flaw = "the only route runs inside a broad wall";
}

void check_widths(Answer& answer) {
    constexpr double doubt_of_slivers = 2;
    constexpr double doubt_of_open_space = 4;
    const FloorPlan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const auto width_at = [&](Pixel at) { return shortest_chord(plan.floor, at, 4 * (corridor + 1)); };
    const auto is_sliver = [&](Pixel at) { return width_at(at) < sure_passage * corridor - 1; };
    const auto is_open = [&](Pixel at) { return width_at(at) > 3 * (corridor + 1); };
    answer.doubt += sure_passage - answer.route.gap + doubt_of_slivers * sampled_share(answer.route.guide, is_sliver);
    // Where the corridors vary, so may a true passage.
    const double evenness = plan.corridor.narrow / corridor;
    if (answer.route.gap < narrowest_passage / (evenness > 0.85 ? 1 : evenness > 0.6 ? 2 : 4))
        answer.flaw = "the only route squeezes through a gap far thinner than the corridors, likely a flaw in a wall";
    // If the whole floor is only a few corridors long, the page round a small maze was taken for a corridor.
    const double fewest_cells = plan.corridor.regularity < least_regularity ? 15 : 6;
    if ((corridor > 2 && plan.cells() < fewest_cells) || sampled_share(answer.route.guide, is_open) > 0.5) {
        answer.flaw = "the only route runs through open space, likely round the outside of the maze";
        answer.doubt += doubt_of_open_space;
    }
}

/// With walls and floor mistaken for each other, or a frame taken for the outer wall, the way leads round the rim.
void check_rim(Answer& answer, const std::vector<Region>& islands) {
    constexpr double cost_of_ring = 1.5;
    constexpr double doubt_of_rim = 4;
    constexpr double cells_with_a_middle = 100;
    const FloorPlan& plan = *answer.plan;
    const bool has_ring = has_ring_corridor(plan, islands);
    if (!has_ring && plan.cells() < cells_with_a_middle) return;
    const int reach = static_cast<int>(plan.corridor.usual + 1.5 * plan.wall_px) + 1;
    const auto is_on_rim = [&](Pixel at) {
        return std::ranges::any_of(four_ways, [&](Pixel way) { return plan.is_outside(at + reach * way); });
    };
    const double on_rim = sampled_share(answer.route.guide, is_on_rim);
    if (has_ring) answer.score -= cost_of_ring;
    if (has_ring && on_rim > 0.6) answer.flaw = "the only route runs round the outside of the maze";
    answer.doubt += (has_ring ? 2 : 1) * doubt_of_rim * std::max(on_rim - 0.5, 0.0);
}

/// Ends that were found are a guess if there is a third mark like them, a crowd of signs, or another maze.
void check_other_ends(Answer& answer) {
    constexpr double like_in_size = 0.6;
    const End& start = answer.ends->start;
    const End& goal = answer.ends->goal;
    const auto is_spot = [](const End& end) { return end.kind == EndKind::mark || end.kind == EndKind::dot; };
    const auto is_third = [&](const End& end) {
        const bool is_like_an_end = end.kind == EndKind::mark || end.kind == start.kind || end.kind == goal.kind;
        return (is_like_an_end || end.kind == EndKind::word) && end.at != start.at && end.at != goal.at &&
               (end.radius_px > like_in_size * std::min(start.radius_px, goal.radius_px) || start.kind != goal.kind);
    };
    if (is_spot(start) && is_spot(goal) && !answer.ends->is_directed() &&
        std::ranges::any_of(answer.candidates, is_third))
        answer.flaw = "there are more marks than ends";
    const std::size_t many_candidates = start.kind == goal.kind ? 8 : 4;
    const bool has_lone_word = (start.kind == EndKind::word) != (goal.kind == EndKind::word);
    const auto is_surer = [&](const End& end) {
        return end.kind == EndKind::mark && end.weight > std::max(start.weight, goal.weight);
    };
    if (std::ranges::any_of(answer.candidates, is_surer) ||
        (answer.candidates.size() > many_candidates &&
         (std::min(start.weight, goal.weight) < sure_weight || has_lone_word)))
        answer.flaw = "the ends are not clear";
    if (answer.plan->is_partial && start.kind != EndKind::given && goal.kind != EndKind::given)
        answer.flaw = "there is more than one maze in the picture";
}

/// A coloured mark amid the walls is there for a reason, and a reading that makes nothing of it is less likely.
void check_marks(Answer& answer, const Signs& signs) {
    constexpr int most_marks = 4;
    const auto marks = std::ranges::count(signs, EndKind::mark, &Sign::kind);
    if (marks == 0 || marks > most_marks) return;
    const FloorPlan& plan = *answer.plan;
    const PixelBox box = box_of(plan.walls);
    int unused = 0;
    for (const Sign& sign : signs) {
        const Vec2 centre = sign.box.centre();
        if (sign.kind != EndKind::mark || !sign.headings.empty() || !Box2{box.low, box.high}.contains(centre)) continue;
        const auto is_at = [&](const End& end) { return sign.box.grown(plan.corridor.usual).contains(end.at); };
        unused += answer.candidates.empty() || std::ranges::any_of(answer.candidates, is_at) ? 0 : 1;
        const auto meets_wall = [&](Pixel way) {
            return plan.walls.test(centre + Vec2(way) * (sign.box.size() / 2.0 + 3.0));
        };
        if (answer.has_route() && (is_at(answer.ends->start) || is_at(answer.ends->goal)) &&
            plan.wall_px > sign.box.size().x + 6 && std::ranges::all_of(four_ways, meets_wall))
            answer.flaw = "the mark of an end lies in a wall";
    }
    answer.score -= unused;
    if (marks == 2 && unused == 2 && answer.has_route())
        answer.flaw = "the two marks lie outside the maze that was found";
}

/// How many walls the straight line between the ends meets.
int walls_between(const EndPair& ends, const FloorPlan& plan) {
    const int steps = static_cast<int>(distance_between(ends.start.at, ends.goal.at)) + 1;
    int walls = 0;
    bool was_on_floor = true;
    for (int step = 0; step <= steps; ++step) {
        const bool is_on_floor =
            plan.floor.test(glm::round(glm::mix(Vec2(ends.start.at), Vec2(ends.goal.at), 1.0 * step / steps)));
        walls += std::exchange(was_on_floor, is_on_floor) && !is_on_floor ? 1 : 0;
    }
    return walls;
}

/// Nobody sets a maze whose ends are a few steps apart or in plain sight, but two letters of a word may pass for them.
void check_is_puzzle(Answer& answer) {
    constexpr double cells_of_a_small_maze = 90;
    constexpr double nearly_straight = 1.2;
    const FloorPlan& plan = *answer.plan;
    const EndPair& ends = *answer.ends;
    if (ends.start.kind == EndKind::given && ends.goal.kind == EndKind::given) return;
    // The floor between tiles hangs together. That of noise, or of walls mistaken for floor, falls apart.
    constexpr double least_joined = 0.7;
    if (plan.wall_px > 0.8 * plan.corridor.usual && plan.joined < least_joined) answer.flaw = "the walls are not clear";
    const Vec2 size = box_of(plan.floor).size();
    const auto steps = static_cast<double>(answer.route.path.size());
    if (steps < std::max(size.x, size.y) / 4) answer.flaw = "the two likeliest ends are only a few steps apart";
    const Pixel span = glm::abs(ends.start.at - ends.goal.at);
    const bool is_small = plan.cells() < cells_of_a_small_maze;
    if (plan.corridor.usual > 1 && steps < nearly_straight * (span.x + span.y) &&
        walls_between(ends, plan) < (is_small ? 2 : 1)) {
        answer.flaw = "hardly a wall lies between the two likeliest ends";
        // In a large maze, and with no sign at either, they are a flaw of the outline and no rivals.
        if (!is_small && std::max(ends.start.weight, ends.goal.weight) <= sure_weight) answer.doubt += 2 * least_lead;
    }
}

} // namespace

bool looks_like_maze(const FloorPlan& plan) {
    constexpr double thickest_wall = 3.5; // in corridors
    const double corridor = plan.corridor.usual;
    const Vec2 size = box_of(plan.floor).size();
    const bool is_large =
        corridor <= 1 || (plan.cells() > fewest_maze_cells && std::min(size.x, size.y) > 3 * corridor);
    const bool has_few = plan.cells() < few_cells;
    return is_large && plan.corridor.regularity >= least_regularity + (has_few ? 0.1 : 0) &&
           plan.joined >= (has_few && plan.openings.size() > 2 ? 0.8 : 0.4) && plan.wall_px <= thickest_wall * corridor;
}

double doubt_of(const FloorPlan& plan) {
    constexpr double for_disorder = 3;
    constexpr double for_an_opening = 0.4;
    const double extra_openings = std::clamp(static_cast<double>(plan.openings.size()) - 2, 0.0, 6.0);
    return for_disorder * (2 - plan.joined - plan.corridor.regularity) + for_an_opening * extra_openings +
           (plan.lacks_outer_wall ? 1 : 0) + (has_ragged_rim(plan) ? 2 : 0);
}

double score_of(const FloorPlan& plan) {
    constexpr double enough_cells = 60;
    constexpr double usual_thickest_wall = 1.3; // in corridors
    const double corridor = plan.corridor.usual;
    const double area = plan.length_px * (corridor + std::min(plan.wall_px, corridor));
    const double for_few_cells = 0.7 * maths::log(std::max(enough_cells / plan.cells(), 1.0));
    const double for_thick_walls = 1.5 * maths::log(std::max(plan.wall_px / (usual_thickest_wall * corridor), 1.0));
    return maths::log(area) - for_few_cells - for_thick_walls - doubt_of(plan);
}

void verify(Answer& answer, const Evidence& evidence) {
    check_marks(answer, evidence.signs);
    if (!answer.has_route()) return;
    check_ink(answer, evidence);
    if (evidence.reading.has_colors()) check_colors(answer, evidence);
    if (doubt_of(*answer.plan) > poor_plan || answer.plan->cells() < few_cells)
        check_hues(answer, evidence.reading.image);
    check_floor(answer, evidence.reading);
    const std::vector<Region> islands = find_islands(*answer.plan);
    check_rim(answer, islands);
    check_hidden_walls(answer, islands, evidence);
    check_widths(answer);
    check_is_puzzle(answer);
    check_other_ends(answer);
    check_outline(answer, evidence.reading.page);
    constexpr double most_doubt = 4;
    if (answer.passed() && answer.doubt + doubt_of(*answer.plan) > most_doubt) answer.flaw = "the walls are not clear";
    answer.score -= answer.doubt;
}

} // namespace diorama::maze
