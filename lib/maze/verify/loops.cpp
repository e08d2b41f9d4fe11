#include "maze/verify/loops.hpp"

#include "vision/region_shape.hpp"

#include <algorithm>

namespace diorama::maze {

std::vector<Region> find_islands(const FloorPlan& plan) {
    if (plan.corridor.usual <= 3 || !plan.has_loose_walls) return {};
    const int radius = plan.closing_radius(narrowest_passage);
    std::vector<Region> islands = find_regions(dilated(inverted(plan.floor), radius), Connectivity::eight);
    std::erase_if(islands, [&](const Region& island) {
        return touches_edge(island, plan.floor) || extent(island) - 2 * radius < plan.corridor.usual;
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

} // namespace diorama::maze
