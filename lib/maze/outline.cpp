#include "maze/outline.hpp"

#include "maze/corridor.hpp"
#include "maze/search.hpp"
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

/// Where the centre of a disc can go from the corner of the picture, which is clear.
Bitmap track_of_centre(const Bitmap& walls, int radius) {
    Bitmap track(walls.width(), walls.height());
    paint(track, find_regions(inverted(dilated_round(walls, radius)), Connectivity::four).front());
    return track;
}

} // namespace

std::optional<Plan> survey_box(const Bitmap& ink) {
    const PixelBox box = box_of(ink);
    if (box.high.x - box.low.x < 2 || box.high.y - box.low.y < 2) return {};
    const double corridor_px = corridor_width(ink);
    const auto is_wall = [&](Pixel at) { return ink.test(at); };
    const Path rim = rim_of(box, ink);
    if (3 * std::ranges::count_if(rim, is_wall) < 2 * std::ssize(rim)) return {};

    std::vector<Opening> openings;
    bool as_wide_as_corridors = true;
    for (auto gap = std::ranges::find_if_not(rim, is_wall); gap != rim.end();) {
        const auto end = std::find_if(gap, rim.end(), is_wall);
        const auto width = static_cast<double>(end - gap);
        as_wide_as_corridors = as_wide_as_corridors && width > corridor_px / 2 && width <= 3 * corridor_px;
        openings.push_back({.at = gap[(end - gap - 1) / 2]});
        gap = std::find_if_not(end, rim.end(), is_wall);
    }
    // In a lattice of single pixels there is no room for anything but the maze.
    if (corridor_px > 1 && !(openings.size() == 2 && as_wide_as_corridors)) return {};

    Bitmap floor(ink.width(), ink.height());
    floor.fill(box.low, box.high, true);
    floor -= ink;
    const double area_ratio = static_cast<double>(ink.count()) / static_cast<double>(floor.count() + 1);
    return Plan{ink, std::move(floor), std::move(openings), corridor_px, std::max(corridor_px * area_ratio, 1.0)};
}

Sweep roll_disc(const std::vector<const Region*>& walls, double corridor_px, Pixel picture_size) {
    constexpr double cells_in_a_corridor = 16; // finer cells would cost time and change nothing
    const int cell = std::max(static_cast<int>(std::lround(corridor_px / cells_in_a_corridor)), 1);
    const int radius = static_cast<int>(1.5 * corridor_px / cell) + 1;
    const int margin = radius + 2;

    const Pixel size = (picture_size + cell - 1) / cell + 2 * margin;
    Bitmap coarse(size.x, size.y);
    for (const Region* wall : walls)
        for (const Run& run : wall->runs)
            coarse.fill(Pixel(run.begin, run.y) / cell + margin, Pixel(run.end - 1, run.y) / cell + margin, true);

    const Bitmap swept = dilated_round(track_of_centre(coarse, radius), radius);

    Sweep sweep{Bitmap(picture_size.x, picture_size.y), 2 * cell};
    swept.for_each_run([&](int y, int begin, int end) {
        sweep.swept.fill((Pixel(begin, y) - margin) * cell, (Pixel(end, y + 1) - margin) * cell - 1, true);
    });
    // Where an opening lies on the picture's edge, the disc may hardly enter the picture.
    Bitmap edge = inverted(Bitmap(picture_size.x, picture_size.y));
    edge.fill({1, 1}, picture_size - 2, false);
    sweep.swept |= edge;
    return sweep;
}

} // namespace diorama::maze
