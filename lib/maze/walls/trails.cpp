#include "maze/walls/trails.hpp"

#include "vision/chord.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>

namespace diorama::maze {

Bitmap find_trails(const Bitmap& lines, const FloorPlan& plan, double corridor_px) {
    constexpr std::size_t samples = 40;
    const auto is_in_corridor = [&](Pixel at) {
        return plan.floor.test(at) && shortest_chord(plan.floor, at, 2 * corridor_px) < 1.6 * corridor_px;
    };
    Bitmap trails(lines.width(), lines.height());
    for (const Region& line : find_regions(lines, Connectivity::eight)) {
        if (extent(line) < 3 * (plan.corridor.usual + plan.wall_px)) continue;
        const std::vector<Pixel> pixels = sample_pixels(line, line.area / samples + 1);
        if (10 * std::ranges::count_if(pixels, is_in_corridor) > 6 * std::ssize(pixels)) paint(trails, line);
    }
    trails = dilated(std::move(trails), plan.closing_radius(0.3) + 2);
    trails -= plan.walls;
    return trails;
}

Bitmap colored_trails(const Reading& reading, const FloorPlan& plan) {
    Bitmap trails = find_trails(reading.other_colored, plan, plan.corridor.usual);
    // JPEG tints the thin walls beside a broad trail, but they are no part of it.
    const int radius = static_cast<int>(plan.corridor.usual / 4);
    if (radius < plan.wall_px || 2 * opened(reading.other_colored, radius).count() < reading.other_colored.count())
        return trails;
    Bitmap lines = reading.page.ink(usual_ink);
    lines -= dilated(opened(lines, radius), 2);
    trails -= lines;
    return trails;
}

} // namespace diorama::maze
