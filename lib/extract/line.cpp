#include "extract/line.hpp"

#include <algorithm>

namespace diorama::extract {

std::size_t Line::nearest(Vec2 place) const {
    return std::ranges::min_element(points, {}, [&](Vec2 point) { return length_squared(point - place); }) -
           points.begin();
}

void Line::begin_at(std::size_t index) {
    const auto offset = static_cast<std::ptrdiff_t>(index);
    std::ranges::rotate(points, points.begin() + offset);
    if (!widths.empty()) std::ranges::rotate(widths, widths.begin() + offset);
}

void Line::reverse() {
    std::ranges::reverse(points);
    std::ranges::reverse(widths);
    if (closed) begin_at(points.size() - 1);
}

void Line::end_at(std::size_t index) {
    points.resize(index + 1);
    if (!widths.empty()) widths.resize(index + 1);
    closed = false;
}

} // namespace diorama::extract
