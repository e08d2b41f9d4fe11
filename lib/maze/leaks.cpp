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
    const int crack = std::min(flaw / 2, std::max(static_cast<int>(task.plan.wall_px / 8), 1));
    for (int radius = flaw; radius > 0; radius = radius > crack ? std::max(radius / 2, crack) : 0)
        if (Path path = path_without_necks(task, floor, walls, radius); !path.empty()) return {std::move(path)};
    Route route{shortest_path(floor, task.start, task.goal)};
    if (!route.path.empty() && crack > 0) route.doubt = Doubt::neck;
    return route;
}

/// Thicker walls make any path a little longer, but closing a leak sends it another way.
bool takes_same_way(const Path& before, const Path& after, const Plan& plan) {
    if (static_cast<double>(after.size()) <= 1.03 * static_cast<double>(before.size())) return true;
    const Bitmap band = band_along(before, static_cast<int>(1.5 * plan.corridor_px), plan.floor);
    return std::ranges::all_of(after, [&](Pixel at) { return band.test(at); });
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

    /// Empty if there is no route, or only one through a crack.
    [[nodiscard]] Path path_at(int strictness) const {
        Bitmap walls = page_.ink(strictness);
        walls -= ignored_;
        walls |= task_.plan.walls;
        Bitmap floor = task_.plan.floor;
        floor -= walls;
        Route route = widest_route(task_, floor, walls);
        return route.doubt == Doubt::none ? std::move(route.path) : Path{};
    }

private:
    const Task& task_;
    const Page& page_;
    Bitmap ignored_;
};

} // namespace

Route find_sound_route(const Page& page, int strictness, const Plan& plan, Pixel start, Pixel goal) {
    const Task task{plan, start, goal};
    Route route = widest_route(task, plan.floor, plan.walls);
    constexpr double open_space = 3; // in corridors
    if (!route.path.empty() && corridor_width(plan.walls, route.path) > open_space * (plan.corridor_px + 1))
        route.doubt = Doubt::margin;
    if (route.path.empty() || route.doubt != Doubt::none || !page.has_shades()) return route;
    const StricterSearch search(task, page, strictness);
    if (const Path strictest = search.path_at(Page::most_strict);
        !strictest.empty() && takes_same_way(route.path, strictest, plan))
        return route;

    // Leaks close one by one as the threshold rises, until the corridors clog. The last way to hold for a while is
    // true.
    Route sound{route.path, Doubt::faint};
    Path current = std::move(route.path);
    while (++strictness <= Page::most_strict) {
        Path next = search.path_at(strictness);
        if (next.empty()) break;
        if (takes_same_way(current, next, plan)) {
            sound = {current};
        } else {
            current = std::move(next);
        }
    }
    return sound;
}

} // namespace diorama::maze
