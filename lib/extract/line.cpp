#include "extract/line.hpp"

#include "extract/measures.hpp"
#include "extract/point_index.hpp"
#include "formats/course_file.hpp"
#include "geometry/polyline.hpp"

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

Line evenly_spaced(const Line& line, double spacing) {
    const std::vector<double> distances = distances_along(line.points, line.closed);
    course_row_limit.enforce(distances.back() / spacing, "raise --spacing");
    Line spaced{.points = resample(line.points, line.closed, spacing), .closed = line.closed};
    if (line.widths.empty()) return spaced;
    std::vector<Vec2> widths;
    widths.reserve(line.widths.size());
    for (const double width : line.widths) widths.emplace_back(width, 0);
    const double step = distances.back() / static_cast<double>(segment_count(spaced.points.size(), line.closed));
    for (std::size_t index = 0; index < spaced.points.size(); ++index)
        spaced.widths.push_back(point_along(widths, distances, step * static_cast<double>(index)).x);
    return spaced;
}

std::vector<std::size_t> links_near(const Line& line, const std::vector<Vec2>& places, double reach) {
    const PointIndex index(places);
    std::vector<std::size_t> links;
    for (std::size_t link = 0; link < segment_count(line.points.size(), line.closed) && !places.empty(); ++link) {
        const Vec2 from = line.points[link];
        const Vec2 to = line.points[(link + 1) % line.points.size()];
        if (distance_to_segment(places[index.nearest((from + to) / 2.0, 1)[0]], from, to) <= reach)
            links.push_back(link);
    }
    return links;
}

double straight_share(const std::vector<Vec2>& path) {
    const double extent = extent_of(path);
    const std::vector<std::size_t> corners = simplify(path, false, 1.5 + extent / 200);
    double straight = 0;
    double all = 1;
    for (std::size_t side = 0; side + 1 < corners.size(); ++side) {
        const double length = glm::distance(path[corners[side]], path[corners[side + 1]]);
        all += length;
        straight += 5 * length > extent ? length : 0;
    }
    return straight / all;
}

} // namespace diorama::extract
