#include "maze/walls/plan.hpp"

#include "base/maths.hpp"
#include "maze/walls/outline.hpp"
#include "vision/flood.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>
#include <span>

namespace diorama::maze {
namespace {

/// Mouths a short walk apart are one opening, split by an arrow that touches the wall.
void merge_split_openings(FloorPlan& plan) {
    constexpr std::size_t most_worth_merging = 8;
    const double short_walk = 4 * plan.corridor.usual + 2 * plan.wall_px;
    std::vector<Pixel>& openings = plan.openings;
    if (openings.size() > most_worth_merging) return;
    for (std::size_t first = 0; first < openings.size(); ++first)
        for (std::size_t second = openings.size(); --second > first;) {
            if (distance_between(openings[first], openings[second]) > short_walk - plan.corridor.usual) continue;
            const Path walk = shortest_path(plan.floor, openings[first], openings[second]);
            if (walk.empty() || static_cast<double>(walk.size()) > short_walk) continue;
            openings[first] = walk[walk.size() / 2];
            openings.erase(openings.begin() + static_cast<std::ptrdiff_t>(second));
        }
}

/// Where each corridor has a line on both sides, the spaces between them run in from all round, at a width of their
/// own.
bool has_outlined_corridors(const FloorPlan& plan, const std::vector<Region>& parts, const Region& main) {
    constexpr int fewest_spaces = 4;
    int unlike = 0;
    int deep = 0;
    double length_px = 0;
    double unlike_px = 0;
    for (const Region& part : parts) {
        const auto edge_px = static_cast<double>(part.perimeter);
        if (&part == &main || edge_px < 8 * plan.corridor.usual) continue;
        ++deep;
        length_px += edge_px;
        if (const double ratio = stroke_width(part) / stroke_width(main); ratio >= 0.8 && ratio <= 1.25) continue;
        ++unlike;
        unlike_px += edge_px;
    }
    const auto mouths = std::ranges::count_if(plan.openings, [&](Pixel at) { return holds(main, at); });
    return 3 * plan.wall_px < plan.corridor.usual && mouths <= 2 && unlike >= fewest_spaces && 5 * unlike >= 4 * deep &&
           3 * unlike_px >= 2 * length_px;
}

/// Measures the floor, and gives up what is no corridor: dents in the outline, and holes in the walls.
FloorPlan measured(FloorPlan plan, const Bitmap& ink, const std::vector<Region>& pieces, Scale scale) {
    plan.wall_px = scale.wall_px;
    const std::vector<Region> parts = find_regions(plan.floor, Connectivity::four);
    if (parts.empty()) return plan;
    const Region& main = *std::ranges::max_element(parts, {}, &Region::perimeter);
    plan.corridor = widths_within(plan.floor, main);
    // In a screenshot, a button may have set the scale.
    if (scale.corridor_px > 4 * plan.corridor.usual) scale.corridor_px = plan.corridor.usual;
    plan.length_px =
        std::min(static_cast<double>(main.perimeter) / 2, 1.4 * static_cast<double>(main.area) / plan.corridor.usual);
    plan.closed_cells = Bitmap(plan.floor.width(), plan.floor.height());
    Bitmap outside = inverted(plan.floor);
    outside -= plan.walls;
    const Bitmap near_outside = dilated(outside, 1);

    const bool is_outlined = has_outlined_corridors(plan, parts, main);
    double total = 0;
    for (const Region& part : parts) {
        if (is_outlined && &part != &main) {
            paint(plan.floor, part, false);
            paint(plan.walls, part);
            continue;
        }
        const double cells = static_cast<double>(part.area) / maths::square(scale.corridor_px);
        const bool is_small = cells < fewest_maze_cells && 10 * part.area < main.area;
        const bool is_dent =
            &part != &main && (is_small || stroke_width(part) < scale.corridor_px / 3) && overlaps(part, near_outside);
        const bool is_hole = &part != &main && cells < 0.4;
        // Among tiles, deep dents are the walls of a maze in the other tone.
        if (!is_hole && (!is_dent || (scale.wall_px > 0.8 * scale.corridor_px && cells > 1.5)))
            total += static_cast<double>(part.perimeter);
        if (is_dent || is_hole) {
            paint(plan.floor, part, false);
            if (!is_dent) paint(plan.walls, part);
            continue;
        }
        if (is_small) paint(plan.closed_cells, part);
    }
    plan.has_loose_walls = std::ranges::any_of(
        pieces, [&](const Region& piece) { return !touches_edge(piece, ink) && !overlaps(piece, near_outside); });
    plan.has_two_pens = plan.corridor.usual > 3 && stroke_widths(plan.walls).regularity < 0.75;
    plan.open_rim_px = static_cast<double>(spread(outside, plan.floor, 1).count() - outside.count());
    plan.joined = static_cast<double>(main.perimeter) / total;
    std::erase_if(plan.openings, [&](Pixel at) { return !plan.floor.test(at); });
    merge_split_openings(plan);
    double left_out = 0;
    for (const Region* wall : walls_apart_from(plan.floor, ink, pieces, scale))
        left_out += static_cast<double>(wall->perimeter);
    constexpr double share_of_clip_art = 0.4;
    plan.is_partial = left_out > share_of_clip_art * total;
    return plan;
}

/// Whether the edge of `box` is an outer wall, with no more than two openings.
bool is_outer_wall(const PixelBox& box, const Bitmap& ink, Scale scale) {
    return (1 - walled_share(ink, box)) * 2 * (box.size().x + box.size().y) < 2.5 * scale.corridor_px;
}

/// A drawing that leans on a straight outer wall may plug an opening. Unlike a room or a cap, it holds little of the
/// maze's floor.
std::optional<FloorPlan> plan_without_drawings(const FloorPlan& whole, const std::vector<const Region*>& walls,
                                               const Bitmap& ink, Scale scale) {
    const PixelBox outer = box_of_long_lines(walls);
    const int half_wall = static_cast<int>(scale.wall_px / 2);
    const PixelBox box{outer.low + half_wall, outer.high - half_wall};
    if (!is_outer_wall(box, ink, scale)) return {};
    FloorPlan plan = inside_box(within(ink, outer), box, narrowest_passage * scale.corridor_px);
    if (plan.openings.size() != 2) return {};
    Bitmap beyond = whole.floor;
    for (const Region* wall : walls) paint(beyond, *wall);
    beyond.fill(outer.low - 2, outer.high + 2, false);
    const auto area = static_cast<double>(beyond.count());
    beyond &= spread(plan.floor, whole.floor, static_cast<int>(4 * scale.corridor_px));
    if (area < maths::square(scale.corridor_px) || 4 * static_cast<double>(beyond.count()) > area) return {};
    return plan;
}

FloorPlan plan_round(const std::vector<const Region*>& walls, const Bitmap& ink, const std::vector<Region>& pieces,
                     Scale scale) {
    // Programs draw an outer wall that is the very edge of its box, which needs no disc.
    const PixelBox box = box_round(walls);
    const double crack_px = narrowest_passage * scale.corridor_px;
    if (is_outer_wall(box, ink, scale)) return measured(inside_box(ink, box, crack_px), ink, pieces, scale);
    FloorPlan whole = inside_outline(ink, pieces, walls, scale, crack_px);
    return measured(plan_without_drawings(whole, walls, ink, scale).value_or(std::move(whole)), ink, pieces, scale);
}

/// Hand-drawn walls stop short of corners, and tiled screenshots have seams. Joining across such gaps may also join a
/// title, so with `keeps_box` the maze must not grow.
std::optional<FloorPlan> mended_plan(const Structure& structure, const Bitmap& ink, const std::vector<Region>& pieces,
                                     Scale scale, bool keeps_box) {
    if (structure.walls.size() == pieces.size()) return {};
    const std::vector<Region> mended =
        pieces_across_gaps(ink, static_cast<int>(narrowest_passage * scale.corridor_px / 2));
    if (mended.size() == pieces.size()) return {};
    const std::vector<const Region*> walls = gather_walls(main_piece(ink, mended), ink, mended, scale).walls;
    const PixelBox box = box_round(structure.walls);
    const int slack = static_cast<int>(scale.pitch_px() / 3) + 1;
    if (keeps_box && !PixelBox{box.low - slack, box.high + slack}.surrounds(box_round(walls))) return {};
    FloorPlan plan = plan_round(walls, ink, mended, scale);
    plan.has_loose_walls = true; // the gaps may have been corridors
    return plan;
}

/// Where walls cross a box or stand beside it, it holds only a part of the maze.
bool has_walls_beside(const PixelBox& box, const Bitmap& ink, Scale scale) {
    const int reach = static_cast<int>(2 * scale.pitch_px());
    return 9 * (ink.count(box.low - reach, box.high + reach) - ink.count(box.low, box.high)) > ink.count();
}

/// A maze without an outer wall ends at the edge of the picture, or else at the box of its walls.
std::optional<FloorPlan> plan_without_outer_wall(const Structure& structure, const Bitmap& ink,
                                                 const std::vector<Region>& pieces, Scale scale) {
    constexpr double least_walled = 0.1;
    const PixelBox picture{{0, 0}, Pixel(ink.width(), ink.height()) - 1};
    const PixelBox all = box_of(ink);
    const Pixel margins = glm::max(all.low, picture.high - all.high);
    const bool fills_picture = std::max(margins.x, margins.y) < 1.4 * scale.corridor_px;
    for (const auto& [box, share] :
         {std::pair(picture, fills_picture ? 0 : least_walled), std::pair(box_round(structure.walls), least_walled)}) {
        if (walled_share(ink, box) <= share || has_walls_beside(box, ink, scale)) continue;
        FloorPlan plan = measured(inside_box(ink, box, std::numeric_limits<double>::infinity()), ink, pieces, scale);
        plan.lacks_outer_wall = true;
        // A far wider corridor is the page round the maze.
        if (plan.corridor.usual <= 3 * scale.corridor_px) return plan;
    }
    return {};
}

/// A part of a maze has an opening at every corridor that was cut.
bool is_whole(const FloorPlan& plan) {
    return plan.openings.size() <= 2 && !plan.is_partial && plan.joined > 0.85 && plan.cells() > fewest_maze_cells;
}

/// The lines beside a maze are none of its walls if it is whole without them, and has no bays.
std::optional<FloorPlan> plan_without_lines(const Structure& structure, const Bitmap& ink,
                                            const std::vector<Region>& pieces, Scale scale) {
    if (structure.inner_walls.empty() || is_outer_wall(box_round(structure.walls), ink, scale)) return {};
    Bitmap rest = ink;
    for (const Region* line : std::span(structure.walls).subspan(structure.inner_walls.size()))
        paint(rest, *line, false);
    FloorPlan plan = plan_round(structure.inner_walls, rest, pieces, scale);
    if (!is_whole(plan) || plan.openings.size() != 2 || plan.cells() < few_cells) return {};
    Bitmap inside = plan.floor;
    for (const Region* wall : structure.inner_walls) paint(inside, *wall);
    Bitmap bays = within(closed(inside, static_cast<int>(3 * scale.pitch_px())), box_round(structure.inner_walls));
    bays -= inside;
    if (eroded(std::move(bays), static_cast<int>(scale.corridor_px / 3) + 1).count() > 0) return {};
    return plan;
}

std::vector<FloorPlan> plans_of_main_maze(const Bitmap& ink, const std::vector<Region>& pieces, Scale scale) {
    Structure structure = gather_walls(main_piece(ink, pieces), ink, pieces, scale);
    std::vector<FloorPlan> plans;
    if (std::optional<FloorPlan> inner = plan_without_lines(structure, ink, pieces, scale)) return {std::move(*inner)};
    plans.push_back(plan_round(structure.walls, ink, pieces, scale));
    if (const std::optional<FloorPlan> mended = mended_plan(structure, ink, pieces, scale, is_whole(plans.front()))) {
        if (is_whole(*mended) && mended->openings.size() == 2) return {*mended};
        plans.insert(plans.begin(), *mended);
    }
    // The inner walls of a few tiles may pass for a whole maze.
    const bool has_few_tiles = plans.front().cells() < few_cells && scale.wall_px > 0.7 * scale.corridor_px;
    if (std::ranges::any_of(plans, is_whole) && !has_few_tiles) return plans;

    if (structure.frame != nullptr) {
        structure.walls.push_back(structure.frame);
        plans.push_back(plan_round(structure.walls, ink, pieces, scale));
        plans.back().lacks_outer_wall = is_plain(*structure.frame);
    } else if (std::optional<FloorPlan> plan = plan_without_outer_wall(structure, ink, pieces, scale)) {
        plans.push_back(std::move(*plan));
    }
    return plans;
}

} // namespace

Vec2 outward_at(Pixel at, const FloorPlan& plan) {
    constexpr int steps = 6;
    constexpr double in_sight = 8; // beside a corner, the outside also lies behind a wall
    const auto is_clear = [&](Pixel on_way) { return !plan.walls.test(on_way); };
    Vec2 sum{0};
    for (int y = -steps; y <= steps; ++y)
        for (int x = -steps; x <= steps; ++x) {
            const Vec2 way = Vec2(x, y) / double{steps};
            const Pixel there = at + Pixel(way * (2 * plan.corridor.usual + plan.wall_px));
            if (length_squared(way) <= 1 && plan.is_outside(there))
                sum += way * (barriers_between(at, there, is_clear) == 0 ? in_sight : 1);
        }
    return unit_or(sum, Vec2(0));
}

std::optional<Pixel> nearest_corridor(const FloorPlan& plan, Pixel at, double reach_px) {
    Bitmap floor = plan.floor;
    if (plan.closed_cells.width() > 0) floor -= plan.closed_cells;
    return nearest_set(floor, at, reach_px);
}

std::vector<FloorPlan> lattice_plans(Bitmap& ink) {
    const PixelBox box = box_of(ink);
    std::vector<FloorPlan> plans;
    if (walled_share(ink, box) < 2.0 / 3) return plans;
    const Widths corridor = widths_between(ink);
    constexpr double regularity_of_a_lattice = 0.85;
    if (corridor.usual > 3 || corridor.regularity < regularity_of_a_lattice) return plans;
    // Only a vast maze is worth the risk that its box is not its outline.
    constexpr double vast_pixels = 4e6;
    const bool is_sure = corridor.usual == 1 || 1.0 * ink.width() * ink.height() > vast_pixels;
    FloorPlan& plan = plans.emplace_back(inside_box(is_sure ? std::move(ink) : ink, box, 0));
    if (!is_sure && plan.openings.size() != 2) return {};
    plan.corridor = corridor;
    const auto area = static_cast<double>(plan.floor.count()) + 1;
    plan.length_px = area / corridor.usual;
    plan.wall_px = std::max(corridor.usual * (1.0 * box.size().x * box.size().y / area - 1) / 2, 1.0);
    return plans;
}

std::vector<FloorPlan> propose_plans(const Bitmap& ink, const std::vector<Region>& pieces, Scale scale) {
    constexpr int most_mazes = 12;
    std::vector<FloorPlan> plans = plans_of_main_maze(ink, pieces, scale);
    // A closed line from which no wall branches is a mere frame, as round a chart.
    for (FloorPlan& plan : plans)
        if (plan.openings.empty() && plan.cells() < few_cells && std::ranges::all_of(pieces, is_plain))
            plan.lacks_outer_wall = true;
    if (!plans.front().is_partial) return plans;
    Bitmap known = plans.front().floor;
    for (int count = 1; count < most_mazes; ++count) {
        const std::vector<const Region*> apart = walls_apart_from(known, ink, pieces, scale);
        if (apart.empty()) break;
        const Region& main = **std::ranges::max_element(apart, {}, &Region::perimeter);
        plans.push_back(plan_round(gather_walls(main, ink, pieces, scale).walls, ink, pieces, scale));
        paint(known, main);
        known |= plans.back().floor;
    }
    return plans;
}

} // namespace diorama::maze
