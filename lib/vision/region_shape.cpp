#include "vision/region_shape.hpp"

#include <algorithm>
#include <cmath>

namespace diorama {

int extent(const Region& region) {
    const Pixel size = box_of(region).size();
    return std::max(size.x, size.y);
}

double stroke_width(const Region& region) {
    return 2 * static_cast<double>(region.area) / static_cast<double>(region.perimeter);
}

Vec2 centre_of_mass(const Region& region) {
    Vec2 sum{0};
    for (const Run& run : region.runs)
        sum += Vec2((run.begin + run.end - 1) / 2.0, run.y) * double(run.end - run.begin);
    return sum / static_cast<double>(region.area);
}

Pixel middle_pixel(const Region& region) {
    const Vec2 centre = centre_of_mass(region);
    const auto closest = [&](const Run& run) {
        return Pixel(std::clamp(static_cast<int>(std::lround(centre.x)), run.begin, run.end - 1), run.y);
    };
    const auto gap = [&](const Run& run) { return length_squared(Vec2(closest(run)) - centre); };
    return closest(*std::ranges::min_element(region.runs, {}, gap));
}

std::vector<Pixel> sample_pixels(const Region& region, std::size_t step) {
    std::vector<Pixel> pixels;
    std::size_t ahead = step / 2;
    for (const Run& run : region.runs) {
        const auto length = static_cast<std::size_t>(run.end - run.begin);
        for (; ahead < length; ahead += step) pixels.emplace_back(run.begin + static_cast<int>(ahead), run.y);
        ahead -= length;
    }
    return pixels;
}

bool holds(const Region& region, Pixel at) {
    return std::ranges::any_of(std::ranges::equal_range(region.runs, at.y, {}, &Run::y),
                               [&](const Run& run) { return run.begin <= at.x && at.x < run.end; });
}

bool overlaps(const Region& region, const Bitmap& bitmap) {
    return std::ranges::any_of(region.runs,
                               [&](const Run& run) { return bitmap.find(run.begin, run.y, true) < run.end; });
}

void paint(Bitmap& bitmap, const Region& region, bool value) {
    for (const Run& run : region.runs) bitmap.fill({run.begin, run.y}, {run.end - 1, run.y}, value);
}

std::vector<Region> pieces_across_gaps(const Bitmap& ink, int radius) {
    std::vector<Region> pieces;
    for (const Region& blot : find_regions(dilated(ink, radius), Connectivity::eight)) {
        Region piece{.perimeter = blot.perimeter, .low = blot.high, .high = blot.low};
        for (const Run& run : blot.runs)
            ink.for_each_run(run.y, run.begin, run.end, [&](int begin, int end) {
                piece.runs.push_back({run.y, begin, end});
                piece.area += static_cast<std::size_t>(end - begin);
                piece.low = glm::min(piece.low, {begin, run.y});
                piece.high = glm::max(piece.high, {end - 1, run.y});
            });
        pieces.push_back(std::move(piece));
    }
    return pieces;
}

} // namespace diorama
