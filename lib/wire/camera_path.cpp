#include "wire/camera_path.hpp"

#include "base/error.hpp"
#include "base/text/text.hpp"
#include "formats/table/csv_reader.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

/// Far beyond any map, and small enough for squares of distances.
constexpr double farthest = 1e15;

std::vector<Vec3> read_points(const CsvTable& table) {
    std::vector<Vec3> points(table.rows.size(), Vec3(0));
    constexpr std::array<std::string_view, 3> names{"x", "y", "z"};
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<std::size_t> column = table.header.find({names[static_cast<std::size_t>(axis)]});
        if (!column && axis == 2) continue;
        const Place headings{table.source, table.header.line};
        if (!column)
            throw Error(headings, "no columns are headed x and y", "course-mesh --centerline writes such a file");
        const CsvHeading& heading = table.header.headings[*column];
        const std::optional<double> scale = heading.unit.empty() ? 1 : metres_per(heading.unit);
        if (!scale) throw Error(headings, in_quotes(heading.text) + " is not in a unit of length", "give metres");
        for (std::size_t row = 0; row < points.size(); ++row) {
            points[row][axis] = table.number(row, *column) * *scale;
            if (std::abs(points[row][axis]) > farthest)
                throw Error(Place{table.source, table.rows[row].line}, "the point is too far away");
        }
    }
    return points;
}

bool is_loop(const std::vector<Vec3>& points) {
    constexpr std::size_t fewest_points = 8; // the ends of a path of a few corners are always about a step apart
    double longest_step = 0;
    for (std::size_t at = 1; at < points.size(); ++at)
        longest_step = std::max(longest_step, glm::distance(points[at - 1], points[at]));
    return points.size() >= fewest_points && glm::distance(points.front(), points.back()) <= 1.5 * longest_step;
}

std::vector<double> read_times(const CsvTable& table, const CameraPath& path) {
    const std::optional<std::size_t> column = table.header.find({"t", "time"});
    if (!column) return path.distances;
    std::vector<double> times;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        times.push_back(table.number(row, *column));
        if (row > 0 && times[row] < times[row - 1])
            throw Error(Place{table.source, table.rows[row].line}, "the time runs backwards", "sort the rows by time");
    }
    const double duration = times.back() - times.front();
    if (!(duration > 0 && duration < farthest * farthest)) return path.distances;
    // The step that closes a loop is taken at the mean speed.
    if (path.closed)
        times.push_back(times.front() + duration * path.distances.back() / path.distances[times.size() - 1]);
    return times;
}

double distance_after(const CameraPath& path, double share) {
    const double time = glm::mix(path.times.front(), path.times.back(), share);
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(path.times, time) - path.times.begin());
    if (next == 0 || next == path.times.size()) return next == 0 ? 0 : path.distances.back();
    const double within = (time - path.times[next - 1]) / (path.times[next] - path.times[next - 1]);
    return glm::mix(path.distances[next - 1], path.distances[next], within);
}

/// Past the end of an open path, the way goes straight on.
Vec3 point_ahead(const CameraPath& path, double distance) {
    const double length = path.distances.back();
    const auto at = [&](double along) { return point_along(path.points, path.distances, along); };
    if (path.closed || distance <= length) return at(distance);
    constexpr double last_stretch = 0.999;
    return at(length) + unit_or(at(length) - at(length * last_stretch), Vec3(0)) * (distance - length);
}

} // namespace

CameraPath read_camera_path(const Document& text) {
    const CsvTable table = read_csv_table(text.bytes, text.name);
    CameraPath path{.points = read_points(table)};
    path.closed = is_loop(path.points);
    path.distances = distances_along(path.points, path.closed);
    if (!(path.distances.back() > 0))
        throw Error(Place{text.name}, "the path goes nowhere", "give two different points or more");
    path.times = read_times(table, path);
    return path;
}

Camera ride(Camera camera, const CameraPath& path, const Seat& seat, double share, UpAxis up) {
    // A driver looks some ten eye heights ahead, and a little down.
    const double length = path.distances.back();
    const double look_ahead =
        seat.look_ahead.value_or(std::clamp(10 * std::abs(seat.eye_height), length / 1000, length / 8));
    const double distance = distance_after(path, share);
    const Vec3 eye = point_ahead(path, distance) + Vec3(0, 0, seat.eye_height);
    const Vec3 target = point_ahead(path, distance + look_ahead) + Vec3(0, 0, seat.eye_height / 2);
    camera.eye = world_to_file(eye, up);
    camera.axes = camera_axes(world_to_file(unit_or(eye - target, Vec3(0, -1, 0)), up), up);
    return camera;
}

} // namespace diorama::wire
