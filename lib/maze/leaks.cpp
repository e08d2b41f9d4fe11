#include "maze/leaks.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// The shortest path that passes no gap of `2 * radius` or less, except at its ends.
Path path_without_necks(const Bitmap& floor, const Bitmap& walls, Pixel start, Pixel goal, int radius) {
    Bitmap margins = dilated(walls, radius);
    for (const Pixel end : {start, goal}) margins.fill(end - 3 * radius, end + 3 * radius, false);
    Bitmap roomy = floor;
    roomy -= margins;
    const Path guide = shortest_path(roomy, start, goal);
    if (guide.empty()) return {};
    // The guide keeps off the walls, and the true shortest path touches them.
    Bitmap band = band_along(guide, radius, floor);
    band &= floor;
    return shortest_path(band, start, goal);
}

/// A narrow gap is a flaw if there is a way without it, and a very narrow one in any case.
Route widest_route(const Bitmap& floor, const Bitmap& walls, Pixel start, Pixel goal, double corridor_px) {
    const int radius = flaw_radius(corridor_px);
    for (const int tried : {radius, radius / 2}) {
        if (tried == 0) break;
        if (Path path = path_without_necks(floor, walls, start, goal, tried); !path.empty()) return {std::move(path)};
    }
    Route route{shortest_path(floor, start, goal)};
    if (!route.path.empty() && radius / 2 > 0) route.doubt = Doubt::neck;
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
    StricterSearch(const Page& page, int strictness, const Plan& plan, Pixel start, Pixel goal)
        : page_(page), plan_(plan), start_(start), goal_(goal), ignored_(page.ink(strictness)) {
        // What was erased from the plan stays erased, with its fringe.
        ignored_ -= plan.walls;
        ignored_ = dilated(std::move(ignored_), 2);
        for (const Pixel end : {start, goal}) ignored_.fill(end - end_margin(), end + end_margin(), true);
    }

    /// Empty if there is no route, or only one through a neck.
    [[nodiscard]] Path path_at(int strictness) const {
        Bitmap walls = page_.ink(strictness);
        walls -= ignored_;
        walls |= plan_.walls;
        Bitmap floor = plan_.floor;
        floor -= walls;
        Route route = widest_route(floor, walls, start_, goal_, plan_.corridor_px);
        return route.doubt == Doubt::none ? std::move(route.path) : Path{};
    }

private:
    [[nodiscard]] int end_margin() const { return static_cast<int>(plan_.corridor_px / 3) + 1; }

    const Page& page_;
    const Plan& plan_;
    Pixel start_;
    Pixel goal_;
    Bitmap ignored_;
};

} // namespace

Route find_sound_route(const Page& page, int strictness, const Plan& plan, Pixel start, Pixel goal) {
    Route route = widest_route(plan.floor, plan.walls, start, goal, plan.corridor_px);
    if (route.path.empty() || route.doubt != Doubt::none || !page.has_shades()) return route;
    const StricterSearch search(page, strictness, plan, start, goal);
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
