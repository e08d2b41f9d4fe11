#include "maze/leaks.hpp"

#include "maze/corridor.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// What the searches of one maze have in common.
struct Task {
    const Plan& plan;
    Pixel start;
    Pixel goal;

    /// Letters and pictures crowd the ends, so gaps and shades there mean nothing.
    void fill_round_ends(Bitmap& bitmap, bool value) const {
        const int radius = static_cast<int>(0.6 * plan.corridor_px) + 1;
        for (const Pixel end : {start, goal}) bitmap.fill(end - radius, end + radius, value);
    }
};

/// The shortest path that passes no gap of `2 * radius` or less.
Path path_without_necks(const Task& task, const Bitmap& floor, const Bitmap& walls, int radius) {
    Bitmap margins = dilated(walls, radius);
    task.fill_round_ends(margins, false);
    Bitmap roomy = floor;
    roomy -= margins;
    const Path guide = shortest_path(roomy, task.start, task.goal);
    if (guide.empty()) return {};
    // The guide keeps off the walls, and the true shortest path touches them.
    Bitmap band = band_along(guide, radius, floor);
    band &= floor;
    return shortest_path(band, task.start, task.goal);
}

/// A narrow gap is a flaw if there is a way without it. A crack, thin even beside a wall, is one in any case.
Route widest_route(const Task& task, const Bitmap& floor, const Bitmap& walls) {
    const int flaw = flaw_radius(task.plan);
    const int wall = static_cast<int>(task.plan.wall_px);
    const int crack = std::min({flaw, std::max(flaw / 2, wall / 8), std::max(wall / 8, 1)});
    for (int radius = flaw; radius > 0; radius = radius > crack ? std::max(radius / 2, crack) : 0)
        if (Path path = path_without_necks(task, floor, walls, radius); !path.empty()) return {std::move(path)};
    Route route{shortest_path(floor, task.start, task.goal)};
    if (!route.path.empty() && crack > 0) route.doubt = Doubt::neck;
    return route;
}

/// Searches the maze again with fainter ink counted as wall.
class StricterSearch {
public:
    StricterSearch(const Task& task, const Page& page, int strictness)
        : task_(task), page_(page), ignored_(page.ink(strictness)) {
        // What was erased from the plan stays erased, with its fringe.
        ignored_ -= task.plan.walls;
        ignored_ = dilated(std::move(ignored_), 2);
        task.fill_round_ends(ignored_, true);
    }

    /// A route over the floor that `within` has too; empty if there is none, or only one through a crack.
    [[nodiscard]] Path path_at(int strictness, Bitmap within) const {
        Bitmap walls = page_.ink(strictness);
        walls -= ignored_;
        walls |= task_.plan.walls;
        within &= task_.plan.floor;
        within -= walls;
        Route route = widest_route(task_, within, walls);
        return route.doubt == Doubt::none ? std::move(route.path) : Path{};
    }

    /// Whether `path` has only to edge away from thicker walls, and crosses no new one.
    [[nodiscard]] bool holds_at(int strictness, const Path& path) const {
        const int leeway = static_cast<int>(task_.plan.corridor_px / 3) + 2;
        return !path_at(strictness, band_along(path, leeway, task_.plan.floor)).empty();
    }

private:
    const Task& task_;
    const Page& page_;
    Bitmap ignored_;
};

/// Leaks close one by one as the threshold rises, until the corridors clog. The last way to hold for a while is true.
Route last_steady_route(const StricterSearch& search, int strictness, Path current, const Plan& plan) {
    Route steady{current, Doubt::faint};
    while (++strictness <= Page::most_strict) {
        if (!search.holds_at(strictness, current)) {
            Path next = search.path_at(strictness, plan.floor);
            if (next.empty()) break;
            // In a fine maze with loops, some narrow place clogs at every step, and the way round costs next to
            // nothing.
            if (50 * next.size() > 51 * current.size()) {
                current = std::move(next);
                continue;
            }
        }
        steady = {current};
    }
    return steady;
}

} // namespace

Route find_sound_route(const Page& page, int strictness, const Plan& plan, Pixel start, Pixel goal) {
    const Task task{plan, start, goal};
    Route route = widest_route(task, plan.floor, plan.walls);
    constexpr double open_space = 3; // in corridors
    if (!route.path.empty() && corridor_width(plan.walls, route.path) > open_space * (plan.corridor_px + 1))
        route.doubt = Doubt::margin;
    if (route.path.empty() || route.doubt != Doubt::none || !page.has_shades()) return route;
    const StricterSearch search(task, page, strictness);
    if (search.holds_at(Page::most_strict, route.path)) return route;
    return last_steady_route(search, strictness, std::move(route.path), plan);
}

} // namespace diorama::maze
