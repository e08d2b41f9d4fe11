#include "extract/shapes.hpp"

#include "extract/measures.hpp"

namespace diorama::extract {
namespace {

/// The least distance across the set pixels through `at`, or `reach` if that is less.
double shortest_chord(const Bitmap& bitmap, Pixel at, double reach) {
    double shortest = reach;
    for (const Vec2 way : {Vec2(1, 0), {0, 1}, {1, 1}, {1, -1}, {1, 0.5}, {1, -0.5}, {0.5, 1}, {-0.5, 1}}) {
        const double stride = glm::length(way);
        double chord = stride;
        for (const Vec2 step : {way, -way})
            for (Vec2 point = Vec2(at) + step; chord < shortest && covers(bitmap, point); point += step)
                chord += stride;
        shortest = std::min(shortest, chord);
    }
    return shortest;
}

} // namespace

double line_length(const Region& region) {
    constexpr double staircase = 1.2; // the sides of pixels overstate a slope by 1 to 1.41
    return static_cast<double>(region.perimeter) / (2 * staircase);
}

double line_width(const Region& region) {
    return static_cast<double>(region.area) / line_length(region);
}

const Region& longest_of(const std::vector<Region>& regions) {
    return *std::ranges::max_element(regions, {}, &Region::perimeter);
}

bool is_hollow(const Region& region) {
    // A convex shape has exactly the rim of its box, and a thin ring twice that.
    return static_cast<double>(region.perimeter) > 1.4 * 2 * (box_of(region).size().x + box_of(region).size().y);
}

bool is_rectangle(const Region& region) {
    constexpr double least_share_on_sides = 0.97;
    const int side = static_cast<int>(1.5 * line_width(region)) + 1;
    std::size_t inside = 0;
    for (const Run& run : region.runs)
        if (run.y >= region.low.y + side && run.y <= region.high.y - side)
            inside +=
                std::max(std::min(run.end, region.high.x - side + 1) - std::max(run.begin, region.low.x + side), 0);
    return is_hollow(region) &&
           static_cast<double>(region.area - inside) >= least_share_on_sides * static_cast<double>(region.area);
}

int edge_contact(const Region& region, Pixel size) {
    int contact = 0;
    for (const Run& run : region.runs)
        contact += run.y == 0 || run.y == size.y - 1
                       ? run.end - run.begin
                       : static_cast<int>(run.begin == 0) + static_cast<int>(run.end == size.x);
    return contact;
}

double unevenness(const Region& region, const Bitmap& bitmap) {
    constexpr std::size_t samples = 60;
    constexpr double spared = 0.1;
    const std::size_t step = region.area / samples | 1;
    const double reach = 3 * line_width(region);
    std::vector<double> widths;
    widths.reserve(2 * samples);
    for (const Pixel at : sample_pixels(region, step)) widths.push_back(shortest_chord(bitmap, at, reach));
    constexpr double rounding_px = 2;
    return quantile(widths, 1 - spared) / (quantile(widths, spared) + rounding_px);
}

} // namespace diorama::extract
