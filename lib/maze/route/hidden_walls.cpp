#include "maze/route/hidden_walls.hpp"

#include "base/statistics.hpp"
#include "maze/ends/rooms.hpp"
#include "maze/walls/outline.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>
#include <array>

namespace diorama::maze {
namespace {

/// The places that are too wide for a corridor, and the signs that are too long for one, unless an end lies there.
Bitmap find_blanks(const Answer& answer, const Signs& signs) {
    const FloorPlan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const int radius = static_cast<int>(0.62 * plan.corridor.wide + plan.wall_px / 2) + 1;
    Bitmap blanks = dilated(eroded(floor_without_figures(plan), radius), radius);
    for (const Sign& sign : signs) {
        const Vec2 size = sign.box.size();
        const bool is_print = size.y > 1.2 * plan.wall_px + 1 && size.y < 0.9 * corridor;
        const bool is_label =
            sign.kind == EndKind::word || (size.x > 1.5 * corridor && (sign.kind != EndKind::picture || is_print));
        // Of small print, only a letter or two may have been found.
        const Vec2 margin((sign.kind == EndKind::word ? 2 : 0.5) * corridor, corridor / 2);
        if (is_label && !plan.is_outside(sign.box.centre()))
            blanks.fill(sign.box.low - margin, sign.box.high + margin, true);
    }
    for (const End& end : {answer.ends->start, answer.ends->goal})
        if (const std::optional<Pixel> at = nearest_set(blanks, end.at, corridor)) blanks -= reach(blanks, *at);
    return blanks;
}

/// The largest of the `patches` that the route meets.
Bitmap largest_met(const Bitmap& patches, const Path& route) {
    const Bitmap line = band_along(route, 0, patches);
    std::vector<Region> met = find_regions(patches, Connectivity::four);
    std::erase_if(met, [&](const Region& patch) { return !overlaps(patch, line); });
    Bitmap largest(patches.width(), patches.height());
    if (!met.empty()) paint(largest, *std::ranges::max_element(met, {}, &Region::area));
    return largest;
}

/// On how many lines several walls across `axis` stop, although no wall runs along the line.
double lost_lines(const FloorPlan& plan, int axis) {
    constexpr int fewest_tips = 3;
    constexpr int fewest_lines = 3;
    const PixelBox box = box_of(plan.walls);
    if (const PixelBox floor = box_of(plan.floor); walled_share(dilated(plan.walls, 2), floor) < 0.4)
        return 0; // it is no square maze
    const int reach = static_cast<int>(plan.corridor.narrow / 4) + 2;
    Pixel along{0};
    along[axis] = 1;
    const Pixel across = 1 - along;
    const auto runs_on = [&](Pixel at, Pixel way) {
        return plan.walls.test(at) && plan.walls.test(at + way) && plan.walls.test(at + reach / 2 * way) &&
               plan.walls.test(at + (reach - 1) * way);
    };
    std::vector<int> lines;
    std::vector<int> tips(static_cast<std::size_t>(box.high[1 - axis]) + 2);
    plan.walls.for_each_run([&](int y, int begin, int end) {
        for (Pixel at(begin, y); at.x < end; ++at.x) {
            if (runs_on(at, along) && runs_on(at + reach * along, along)) lines.push_back(at[1 - axis]);
            for (const Pixel way : {across, -across})
                if (runs_on(at, -way) && !plan.walls.test(at - along) && !nearest_set(plan.walls, at + 3 * way, 2.5))
                    ++tips[at[1 - axis]];
        }
    });
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    // In a scan or a drawing by hand, the walls keep to no exact lines.
    if (std::ssize(lines) <= fewest_lines || 3 * std::ssize(lines) > box.size()[1 - axis]) return 0;
    double lost = 0;
    for (std::size_t index = 1; index < lines.size(); ++index) {
        bool has_tips = false;
        for (int place = lines[index - 1] + reach; place + reach < lines[index]; ++place)
            has_tips = has_tips || tips[place - 1] + tips[place] + tips[place + 1] >= fewest_tips;
        // Some generators leave one line beside the outer wall empty, so such a line counts half.
        const bool is_outer = lines[index - 1] < lines.front() + reach || lines[index] > lines.back() - reach;
        if (has_tips) lost += is_outer ? 0.5 : 1;
    }
    return lost;
}

constexpr const char* label_flaw = "the route crosses a label or a blank patch, which may hide walls";

/// Whether the route passes a word, or a blank patch with a row of letters in it, however pale.
bool crosses_label(const Answer& answer, const Evidence& evidence) {
    const FloorPlan& plan = *answer.plan;
    // In the other readings, ink on the floor is what they left out on purpose.
    if (evidence.reading.doubt > 0) return false;
    const auto is_on_the_way = [&](const Sign& sign) {
        const Box2 label = sign.box.grown(plan.corridor.usual);
        return sign.kind == EndKind::word && sign.box.size().x > 1.5 * plan.corridor.usual &&
               !plan.is_outside(sign.box.centre()) && !label.contains(answer.ends->start.at) &&
               !label.contains(answer.ends->goal.at) &&
               std::ranges::any_of(answer.route.guide, [&](Pixel at) { return label.contains(at); });
    };
    if (std::ranges::any_of(evidence.signs, is_on_the_way)) return true;
    Bitmap letters = evidence.reading.page.ink(evidence.reading.page.is_drawing() ? pale_ink : usual_ink);
    letters &= plan.floor;
    letters -= dilated(plan.walls, 2);
    if (letters.count() == 0) return false;
    letters &= largest_met(find_blanks(answer, evidence.signs), answer.route.guide);
    const std::vector<Region> pieces = find_regions(letters, Connectivity::eight);
    if (pieces.empty()) return false;
    const Region& boldest = *std::ranges::max_element(pieces, {}, &Region::perimeter);
    Box2 row;
    double edges = 0;
    for (const Region& piece : pieces) {
        if (piece.high.y < boldest.low.y || piece.low.y > boldest.high.y) continue;
        row.add(Box2{piece.low, piece.high});
        edges += static_cast<double>(piece.perimeter);
    }
    // A line has two edges along its row, and print has more than twice as many.
    return row.size().x > std::max(plan.corridor.usual, 2.5 * row.size().y) && edges > 4.5 * row.size().x;
}

/// As a flaw; null if nothing does.
const char* what_hides_walls(const Answer& answer, const std::vector<Region>& islands, const Evidence& evidence) {
    constexpr double most_loops = 0.6;
    constexpr double many_loops = 0.35;
    constexpr double thickest_lost_line_px = 2.5;
    const FloorPlan& plan = *answer.plan;
    const Page& page = evidence.reading.page;
    const int corridor = static_cast<int>(plan.corridor.usual);
    const auto on_floor = [&](Bitmap cover, int fringe_px) {
        if (cover.width() > 0) cover &= plan.floor;
        return eroded(std::move(cover), fringe_px);
    };
    const auto meets_route = [&](const Bitmap& cover) {
        return std::ranges::any_of(answer.route.guide, [&](Pixel at) { return cover.test(at); });
    };
    // The share of the loops that pass a cover on the route.
    const auto loops_at = [&](const Bitmap& cover, int reach_px) {
        const Bitmap nearby = meets_route(cover) ? dilated(cover, reach_px) : Bitmap();
        return share_of(islands, [&](const Region& island) { return nearby.width() > 0 && overlaps(island, nearby); });
    };
    if (meets_route(dilated(on_floor(page.glare(), corridor / 2 + 2), 2 * corridor)) ||
        loops_at(dilated(on_floor(page.glare(), 0), corridor), corridor) > 0)
        return "glare hides walls along the route";
    if (crosses_label(answer, evidence)) return label_flaw;
    // Among tiles, a colour is that of a whole tile and hides nothing.
    if (2 * plan.wall_px < corridor && evidence.reading.has_colors()) {
        const Bitmap paint = on_floor(evidence.reading.other_colored, 1);
        const Bitmap blanks = eroded(find_blanks(answer, evidence.signs), corridor / 2);
        Bitmap painted = blanks;
        painted &= paint;
        if (loops_at(paint, 2) > most_loops ||
            (4 * painted.count() > blanks.count() && meets_route(dilated(painted, corridor / 2))))
            return "something coloured hides walls along the route";
    }
    if (islands.empty()) return nullptr;
    // JPEG lets a mark that fills its cell bleed over the thin walls round it.
    if (plan.wall_px < thickest_lost_line_px && !evidence.reading.marks.empty() &&
        std::max(answer.ends->start.radius_px, answer.ends->goal.radius_px) < 0.8 * corridor &&
        loops_at(on_floor(evidence.reading.solid_marks, corridor / 3), corridor) > most_loops)
        return "a mark hides walls along the route";
    if (plan.wall_px < thickest_lost_line_px && islands.size() > 1 && lost_lines(plan, 0) + lost_lines(plan, 1) >= 1)
        return "a whole line of walls is missing, as in a picture that was made smaller";
    // In a photograph of a large printed maze, thin walls may fade in several places.
    const bool may_have_faded = !page.is_drawing() && page.has_shades() && plan.corridor.regularity > 0.85 &&
                                plan.cells() > 250 && plan.wall_px < thickest_lost_line_px;
    const Bitmap blanks = find_blanks(answer, evidence.signs);
    // Where there are many, they belong to the design.
    if (4 * blanks.count() > plan.floor.count()) return nullptr;
    if (may_have_faded ? loops_at(blanks, corridor) > many_loops
                       : loops_at(largest_met(blanks, answer.route.guide), corridor) > most_loops)
        return label_flaw;
    return nullptr;
}

} // namespace

std::vector<Region> find_islands(const FloorPlan& plan) {
    if (plan.corridor.usual <= 3 || !plan.has_loose_walls) return {};
    const int radius = plan.closing_radius(narrowest_passage);
    std::vector<Region> islands = find_regions(dilated(inverted(plan.floor), radius), Connectivity::eight);
    const PixelBox picture{{0, 0}, Pixel(plan.floor.width(), plan.floor.height()) - 1};
    std::erase_if(islands, [&](const Region& island) {
        return !picture.surrounds(box_of(island)) || extent(island) - 2 * radius < plan.corridor.usual;
    });
    return islands;
}

bool has_ring_corridor(const FloorPlan& plan, const std::vector<Region>& islands) {
    if (islands.empty()) return false;
    const std::vector<Region> parts = find_regions(plan.floor, Connectivity::four);
    Bitmap inside(plan.floor.width(), plan.floor.height());
    paint(inside, *std::ranges::max_element(parts, {}, &Region::perimeter));
    for (const Region& island : islands) paint(inside, island);
    // Walls that join the outer wall cut into the inside, and leave few places as broad as this.
    const int radius = static_cast<int>(plan.corridor.usual + plan.wall_px);
    return 10 * dilated(eroded(inside, radius), radius).count() > 9 * inside.count();
}

void check_hidden_walls(Answer& answer, const std::vector<Region>& islands, const Evidence& evidence) {
    const char* const cause = answer.plan->corridor.usual > 3 ? what_hides_walls(answer, islands, evidence) : nullptr;
    answer.is_obscured = cause != nullptr;
    if (answer.is_obscured) answer.flaw = cause;
}

} // namespace diorama::maze
