#include "maze/verify/hidden_walls.hpp"

#include "base/statistics.hpp"
#include "maze/ends/rooms.hpp"
#include "maze/verify/lost_lines.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// The places that are too wide for a corridor, and the signs that are too long for one, unless an end lies there.
Bitmap find_blanks(const Answer& answer, const Signs& signs) {
    const FloorPlan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const int radius = static_cast<int>(0.62 * plan.corridor.wide + plan.wall_px / 2) + 1;
    Bitmap blanks = opened(floor_without_figures(plan), radius);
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

/// Whether the route passes a line of print that is longer than a cell, and names no end. Its strokes stand far closer
/// than walls do.
bool passes_print(const Answer& answer, const Page& page) {
    const std::size_t fewest_strokes = page.is_drawing() ? 6 : 9; // grain breaks up a thin line
    const FloorPlan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const Bitmap ink = page.ink(page.is_drawing() ? pale_ink : usual_ink);
    const PixelBox maze = box_of(plan.floor);
    Box2 print;
    std::vector<int> strokes;
    for (int y = maze.low.y; y < maze.high.y; y += static_cast<int>(corridor / 20) + 1) {
        strokes.clear();
        ink.for_each_run(y, maze.low.x, maze.high.x, [&](int begin, int) { strokes.push_back(begin); });
        for (std::size_t last = fewest_strokes - 1; last < strokes.size(); ++last) {
            const Box2 row{{strokes[last + 1 - fewest_strokes], y}, {strokes[last], y}};
            if (row.size().x < 1.6 * corridor && !plan.is_outside(row.centre())) print.add(row);
        }
    }
    // What is all over the maze is a pattern, and what has no height is a dashed line.
    if (print.empty() || print.size().x < 1.5 * corridor || print.size().y > 1.5 * corridor ||
        print.size().y < std::max(corridor / 10, 2.0))
        return false;
    print = print.grown(1.2 * corridor);
    const auto is_beside = [&](Pixel at) { return print.contains(at); };
    return !is_beside(answer.ends->start.at) && !is_beside(answer.ends->goal.at) &&
           std::ranges::any_of(answer.route.guide, is_beside);
}

/// The things that may cover walls along one route.
class Covers {
public:
    Covers(const Answer& answer, const std::vector<Region>& islands, const Evidence& evidence)
        : answer_(answer), plan_(*answer.plan), islands_(islands), reading_(evidence.reading), signs_(evidence.signs),
          corridor_(static_cast<int>(plan_.corridor.usual)) {}

    [[nodiscard]] bool has_glare() const {
        const Bitmap& glare = reading_.page.glare();
        return meets_route(dilated(on_floor(glare, corridor_ / 2 + 2), 2 * corridor_)) ||
               loops_at(dilated(on_floor(glare, 0), corridor_), corridor_) > 0 || makes_blank(glare);
    }

    [[nodiscard]] bool has_paint() const {
        const bool has_marks = !reading_.marks.empty();
        // Among tiles, a colour is that of a whole tile and hides nothing.
        if (2 * plan_.wall_px >= corridor_ || !(reading_.has_colors() || has_marks)) return false;
        Bitmap colored = reading_.page.ink(usual_ink);
        if (has_marks) colored -= reading_.solid_marks;
        for (const End& end : {answer_.ends->start, answer_.ends->goal})
            colored.fill(end.at - corridor_, end.at + corridor_, false);
        if (reading_.has_colors()) colored |= reading_.other_colored;
        const Bitmap paint = on_floor(colored, 1);
        if (loops_at(paint, 2) > most_loops || loops_at(eroded(paint, corridor_ / 3), corridor_ / 2 + 2) > 0)
            return true;
        if (has_marks) colored |= reading_.solid_marks;
        return makes_blank(std::move(colored));
    }

    /// JPEG lets a mark that fills its cell bleed over the thin walls round it.
    [[nodiscard]] bool has_bleeding_mark() const {
        return !reading_.marks.empty() &&
               std::max(answer_.ends->start.radius_px, answer_.ends->goal.radius_px) < 0.8 * corridor_ &&
               loops_at(on_floor(reading_.solid_marks, corridor_ / 3), corridor_) > most_loops;
    }

    /// A large printed maze has no loops, or many. In a photograph, its thin walls may fade in a few places.
    [[nodiscard]] bool has_faded_walls() const {
        return !reading_.page.is_drawing() && reading_.page.has_shades() && plan_.corridor.regularity > 0.85 &&
               5 * plan_.wall_px < corridor_ && plan_.cells() > 250 + 30 * static_cast<double>(islands_.size()) &&
               loops_at(band_along(answer_.route.guide, 0, plan_.floor), corridor_) > 0;
    }

    [[nodiscard]] bool has_blank_patch() const {
        // Where there are many, they belong to the design.
        return 4 * blanks().count() <= plan_.floor.count() &&
               loops_at(largest_met(blanks(), answer_.route.guide), corridor_) >= 0.5;
    }

private:
    static constexpr double most_loops = 0.6;

    [[nodiscard]] Bitmap on_floor(Bitmap cover, int fringe_px) const {
        if (cover.width() > 0) cover &= plan_.floor;
        return eroded(std::move(cover), fringe_px);
    }

    /// Walls that end under a cover make no loop when they are lost, only a place that is too wide.
    [[nodiscard]] bool makes_blank(Bitmap cover) const {
        cover = on_floor(std::move(cover), 1);
        if (cover.count() == 0) return false;
        const Bitmap cores = eroded(blanks(), corridor_ / 2);
        cover &= cores;
        return 4 * cover.count() > cores.count() && meets_route(spread(cover, blanks(), corridor_));
    }

    [[nodiscard]] const Bitmap& blanks() const {
        if (!blanks_) blanks_ = find_blanks(answer_, signs_);
        return *blanks_;
    }

    [[nodiscard]] bool meets_route(const Bitmap& cover) const {
        return std::ranges::any_of(answer_.route.guide, [&](Pixel at) { return cover.test(at); });
    }

    /// The share of the loops that pass a cover on the route.
    [[nodiscard]] double loops_at(const Bitmap& cover, int reach_px) const {
        if (islands_.empty() || !meets_route(cover)) return 0;
        const Bitmap nearby = dilated(cover, reach_px);
        return share_of(islands_, [&](const Region& island) { return overlaps(island, nearby); });
    }

    const Answer& answer_;
    const FloorPlan& plan_;
    const std::vector<Region>& islands_;
    const Reading& reading_;
    const Signs& signs_;
    int corridor_;
    mutable std::optional<Bitmap> blanks_;
};

/// As a flaw; null if nothing does.
const char* what_hides_walls(const Answer& answer, const std::vector<Region>& islands, const Evidence& evidence) {
    constexpr const char* label = "the route crosses a label or a blank patch, which may hide walls";
    const Covers covers(answer, islands, evidence);
    if (covers.has_glare()) return "glare hides walls along the route";
    if (passes_print(answer, evidence.reading.page)) return label;
    if (covers.has_paint()) return "something coloured hides walls along the route";
    if (islands.empty()) return nullptr;
    const bool has_thin_walls = answer.plan->wall_px < 2.5;
    if (has_thin_walls && covers.has_bleeding_mark()) return "a mark hides walls along the route";
    if (has_thin_walls && has_lost_line(*answer.plan))
        return "a whole line of walls is missing, as in a picture that was made smaller";
    if (covers.has_faded_walls()) return "some walls along the route may have faded";
    return covers.has_blank_patch() ? label : nullptr;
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
    return 10 * opened(inside, radius).count() > 9 * inside.count();
}

void check_hidden_walls(Answer& answer, const std::vector<Region>& islands, const Evidence& evidence) {
    const char* const cause = answer.plan->corridor.usual > 3 ? what_hides_walls(answer, islands, evidence) : nullptr;
    if (cause != nullptr) answer.obscure(cause);
}

} // namespace diorama::maze
