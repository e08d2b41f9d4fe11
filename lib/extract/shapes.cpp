#include "extract/shapes.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::extract {
namespace {

Pixel size_of(const Region& region) {
    return region.high - region.low + 1;
}

} // namespace

int extent_of(const Region& region) {
    return std::max(size_of(region).x, size_of(region).y);
}

double line_length(const Region& region) {
    constexpr double staircase = 1.2; // the sides of pixels overstate a slope by 1 to 1.41
    return static_cast<double>(region.perimeter) / (2 * staircase);
}

double line_width(const Region& region) {
    return static_cast<double>(region.area) / line_length(region);
}

bool is_hollow(const Region& region) {
    // A convex shape has exactly the rim of its box, and a thin ring twice that.
    return static_cast<double>(region.perimeter) > 1.4 * 2 * (size_of(region).x + size_of(region).y);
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

bool lies_within(const Region& inner, const Region& outer) {
    return glm::all(glm::greaterThan(inner.low, outer.low)) && glm::all(glm::lessThan(inner.high, outer.high));
}

int edge_contact(const Region& region, Pixel size) {
    int contact = 0;
    for (const Run& run : region.runs)
        contact += run.y == 0 || run.y == size.y - 1
                       ? run.end - run.begin
                       : static_cast<int>(run.begin == 0) + static_cast<int>(run.end == size.x);
    return contact;
}

double clearance(const Bitmap& bitmap, Pixel at, double reach) {
    double nearest_squared = reach * reach;
    for (int rows = 0; rows * rows < nearest_squared; ++rows)
        for (int columns = 0; rows * rows + columns * columns < nearest_squared; ++columns)
            if (!bitmap.test(at + Pixel(columns, rows)) || !bitmap.test(at + Pixel(-columns, rows)) ||
                !bitmap.test(at + Pixel(columns, -rows)) || !bitmap.test(at - Pixel(columns, rows)))
                nearest_squared = rows * rows + columns * columns;
    return std::sqrt(nearest_squared);
}

void paint(Bitmap& bitmap, const Region& region, bool value) {
    for (const Run& run : region.runs) bitmap.fill({run.begin, run.y}, {run.end - 1, run.y}, value);
}

} // namespace diorama::extract
