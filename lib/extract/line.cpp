#include "extract/line.hpp"

#include "formats/course_file.hpp"
#include "geometry/box.hpp"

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

std::vector<Cubic> spline_of(const Line& line) {
    std::vector<Vec3> knots(line.points.size());
    for (std::size_t index = 0; index < knots.size(); ++index)
        knots[index] = Vec3(line.points[index], line.widths.empty() ? 0 : line.widths[index]);
    return spline_through(knots, line.closed, SplineKind::centripetal);
}

Line curve_through(const Line& line, double spacing) {
    Line curve{.closed = line.closed};
    const auto add = [&](Vec3 point) {
        curve.points.emplace_back(point);
        if (!line.widths.empty()) curve.widths.push_back(point.z);
    };
    const std::vector<Cubic> cubics = spline_of(line);
    for (const Cubic& cubic : cubics) {
        const int steps = static_cast<int>(glm::distance(cubic.from, cubic.to) / spacing) + 1;
        for (int step = 0; step < steps; ++step) add(cubic.at(static_cast<double>(step) / steps));
    }
    if (!line.closed) add(cubics.back().to);
    return curve;
}

std::vector<Station> stations_along(const Line& line, double count) {
    const Line even = evenly_spaced(line, std::max(line.length() / count, 2.0));
    std::vector<Station> stations(even.points.size());
    for (std::size_t index = 0; index < stations.size(); ++index)
        stations[index] = {even.points[index], perpendicular(tangent_at(even.points, even.closed, index)),
                           even.widths.empty() ? 0 : even.widths[index] / 2};
    return stations;
}

double extent_of(const std::vector<Vec2>& points) {
    const Vec2 size = bounds_of(points).size();
    return std::max({size.x, size.y, 0.0});
}

Vec2 tangent_at(const std::vector<Vec2>& points, bool closed, std::size_t index) {
    const std::size_t last = points.size() - 1;
    const std::size_t before_first = closed ? last : 0;
    const std::size_t after_last = closed ? 0 : last;
    return direction(points[index > 0 ? index - 1 : before_first], points[index < last ? index + 1 : after_last]);
}

} // namespace diorama::extract
