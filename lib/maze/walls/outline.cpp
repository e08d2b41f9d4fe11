#include "maze/walls/outline.hpp"

#include "geometry/box.hpp"
#include "vision/flood.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::maze {
namespace {

/// The pixels of the box's edge, once round, beginning on ink.
Path rim_of(const PixelBox& box, const Bitmap& ink) {
    Path rim;
    for (int x = box.low.x; x < box.high.x; ++x) rim.emplace_back(x, box.low.y);
    for (int y = box.low.y; y < box.high.y; ++y) rim.emplace_back(box.high.x, y);
    for (int x = box.high.x; x > box.low.x; --x) rim.emplace_back(x, box.high.y);
    for (int y = box.high.y; y > box.low.y; --y) rim.emplace_back(box.low.x, y);
    std::ranges::rotate(rim, std::ranges::find_if(rim, [&](Pixel at) { return ink.test(at); }));
    return rim;
}

/// A picture in cells so large that a disc is quick to roll, with room for the disc on every side.
struct CoarseGrid {
    CoarseGrid(const Bitmap& fine, double radius_px)
        : size(fine.width(), fine.height()), cell(std::max(static_cast<int>(std::round(radius_px / 24)), 1)),
          radius(static_cast<int>(radius_px / cell) + 1), margin(radius + 2) {}

    [[nodiscard]] Bitmap coarsened(const Bitmap& fine) const {
        const Pixel cells = (size + cell - 1) / cell + 2 * margin;
        Bitmap coarse(cells.x, cells.y);
        fine.for_each_run([&](int y, int begin, int end) {
            coarse.fill(Pixel(begin, y) / cell + margin, Pixel(end - 1, y) / cell + margin, true);
        });
        return coarse;
    }

    [[nodiscard]] Bitmap refined(const Bitmap& coarse) const {
        Bitmap fine(size.x, size.y);
        coarse.for_each_run([&](int y, int begin, int end) {
            fine.fill((Pixel(begin, y) - margin) * cell, (Pixel(end, y + 1) - margin) * cell - 1, true);
        });
        return fine;
    }

    Pixel size;
    int cell;
    int radius;
    int margin;
};

Bitmap swept_round(const Bitmap& walls, const CoarseGrid& grid) {
    const Bitmap clear = inverted(dilated_round(grid.coarsened(walls), grid.radius));
    Bitmap track(clear.width(), clear.height());
    paint(track, find_regions(clear, Connectivity::four).front());
    Bitmap swept = grid.refined(dilated_round(std::move(track), grid.radius));
    // Where an opening lies on the picture's edge, the disc may hardly enter the picture.
    Bitmap edge = inverted(Bitmap(walls.width(), walls.height()));
    edge.fill({1, 1}, grid.size - 2, false);
    swept |= edge;
    return swept;
}

} // namespace

FloorPlan inside_box(Bitmap walls, const PixelBox& box, double crack_px) {
    FloorPlan plan{.floor = Bitmap(walls.width(), walls.height())};
    const auto is_wall = [&](Pixel at) { return walls.test(at); };
    const Path rim = rim_of(box, walls);
    for (auto gap = std::ranges::find_if_not(rim, is_wall); gap != rim.end();) {
        const auto end = std::find_if(gap, rim.end(), is_wall);
        if (static_cast<double>(end - gap) > crack_px) plan.openings.push_back(gap[(end - gap - 1) / 2]);
        gap = std::find_if_not(end, rim.end(), is_wall);
    }
    plan.floor.fill(box.low, box.high, true);
    plan.floor -= walls;
    plan.walls = std::move(walls);
    return plan;
}

double walled_share(const Bitmap& ink, const PixelBox& box) {
    if (std::min(box.size().x, box.size().y) < 3) return 0;
    const Path rim = rim_of(box, ink);
    return static_cast<double>(std::ranges::count_if(rim, [&](Pixel at) { return ink.test(at); })) /
           static_cast<double>(rim.size());
}

std::optional<Bitmap> cut_along_outer_wall(const Bitmap& ink, const std::vector<Region>& pieces, Scale scale) {
    constexpr double least_walled = 0.85;
    std::vector<const Region*> walls;
    for (const Region& piece : pieces)
        if (extent(piece) > scale.longest_sign_px()) walls.push_back(&piece);
    if (walls.empty()) return {};
    const PixelBox all = box_round(walls);
    const PixelBox outer = box_of_long_lines(walls);
    if (PixelBox{outer.low - 5, outer.high + 5}.surrounds(all) || walled_share(ink, outer) < least_walled) return {};
    Bitmap cut(ink.width(), ink.height());
    cut.fill(outer.low - 1, outer.high + 1, true);
    cut.fill(outer.low, outer.high, false);
    Bitmap parted = ink;
    parted -= cut;
    return parted;
}

FloorPlan inside_outline(const Bitmap& ink, const std::vector<Region>& pieces, const std::vector<const Region*>& walls,
                         Scale scale, double crack_px) {
    Bitmap obstacles(ink.width(), ink.height());
    for (const Region* wall : walls) paint(obstacles, *wall);
    const CoarseGrid grid(ink, 1.5 * scale.corridor_px);
    const Bitmap swept = swept_round(obstacles, grid);

    FloorPlan plan{.walls = ink};
    for (const Region& piece : pieces)
        if (extent(piece) <= scale.longest_sign_px() && overlaps(piece, swept)) paint(plan.walls, piece, false);
    plan.walls -= swept;
    plan.walls |= obstacles;

    // The disc stops a cell or two short of the walls, and would leave a sliver of floor all round the maze.
    Bitmap beside_walls = dilated(plan.walls, 2 * grid.cell);
    beside_walls -= plan.walls;
    Bitmap outside = swept;
    outside -= plan.walls;
    outside = spread(std::move(outside), beside_walls, 3 * grid.cell);
    plan.floor = inverted(plan.walls);
    plan.floor -= outside;

    const Bitmap entered =
        spread(swept, inverted(dilated_round(plan.walls, static_cast<int>(crack_px / 2))), 4 * grid.cell);
    Bitmap mouths = spread(outside, plan.floor, 1);
    mouths -= outside;
    for (const Region& mouth : find_regions(mouths, Connectivity::eight))
        if (overlaps(mouth, entered)) plan.openings.push_back(middle_pixel(mouth));
    return plan;
}

std::vector<Bulge> find_bulges(const FloorPlan& plan, double radius_px) {
    Bitmap rest = plan.floor;
    rest |= plan.walls;
    const CoarseGrid grid(rest, radius_px);
    const Bitmap centres = inverted(dilated_round(inverted(grid.coarsened(rest)), grid.radius));
    const Bitmap body = grid.refined(dilated_round(centres, grid.radius + 1));
    const Bitmap joints = dilated(body, 1);
    rest -= body;
    std::vector<Bulge> bulges;
    for (Region& shape : find_regions(rest, Connectivity::four)) {
        Box2 base;
        for (const Run& run : shape.runs)
            joints.for_each_run(run.y, run.begin, run.end, [&](int begin, int end) {
                base.add(Box2{{begin, run.y}, {end, run.y}});
            });
        if (!base.empty()) bulges.push_back({std::move(shape), glm::length(base.size())});
    }
    return bulges;
}

} // namespace diorama::maze
