#include "wire/camera/camera_path.hpp"

#include "base/error.hpp"
#include "formats/table/point_columns.hpp"
#include "geometry/loop.hpp"
#include "geometry/polyline.hpp"
#include "geometry/turning.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

/// Far beyond any map, and small enough for squares of distances.
constexpr double farthest = 1e15;

std::vector<Vec3> read_points(const CsvTable& table) {
    std::vector<Vec3> points(table.rows.size(), Vec3(0));
    const std::array columns{find_length(table, {"x"}), find_length(table, {"y"}), find_height(table)};
    if (!columns[0] || !columns[1])
        throw Error(Place{table.source, table.header.line}, "no columns are headed x and y",
                    "course-mesh --centerline writes such a file");
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<LengthColumn>& column = columns[static_cast<std::size_t>(axis)];
        for (std::size_t row = 0; column && row < points.size(); ++row) {
            points[row][axis] = table.number(row, column->index) * column->scale;
            if (std::abs(points[row][axis]) > farthest)
                throw Error(Place{table.source, table.rows[row].line}, "the point is too far away");
        }
    }
    return points;
}

bool is_loop(const CsvTable& table, const std::vector<Vec3>& points) {
    constexpr std::size_t fewest_points = 8; // the ends of a path of a few corners are always about a step apart
    return says_closed(table).value_or(points.size() >= fewest_points && looks_closed(points));
}

/// Carries the up direction along the path, and levels it wherever the path is not steep. So it turns over where a
/// smooth path goes through the vertical. After a sharp corner, as in a drone's flight, it starts upright again.
std::vector<Vec3> natural_ups(const CameraPath& path) {
    constexpr Vec3 sky(0, 0, 1);
    constexpr double corner_cosine = 0.6;
    constexpr double steep_sine = 0.8;
    std::vector<Vec3> ups;
    Vec3 heading(1, 0, 0);
    Vec3 up = sky;
    for (std::size_t at = 0; at < path.points.size(); ++at) {
        const bool is_end = !path.closed && at + 1 == path.points.size();
        const Vec3 next =
            is_end ? heading : unit_or(path.points[(at + 1) % path.points.size()] - path.points[at], heading);
        const bool is_corner = at == 0 || glm::dot(next, heading) < corner_cosine;
        const Vec3 kept = carried(up, heading, next);
        const Vec3 level = unit_or(sky - next * next.z, Vec3(0));
        const bool is_steep = std::abs(next.z) > steep_sine;
        up = is_steep && (!is_corner || level == Vec3(0))
                 ? unit_or(kept - next * glm::dot(kept, next), Vec3(1, 0, 0))
                 : level * (is_corner || glm::dot(kept, level) >= 0 ? 1.0 : -1.0);
        ups.push_back(up);
        heading = next;
    }
    return ups;
}

std::vector<Vec3> read_ups(const CsvTable& table, const CameraPath& path) {
    const std::array columns{table.header.find({"up_x"}), table.header.find({"up_y"}), table.header.find({"up_z"})};
    const auto missing = std::ranges::count(columns, std::optional<std::size_t>());
    if (missing == 3) return natural_ups(path);
    if (missing > 0)
        throw Error(Place{table.source, table.header.line}, "one of the columns up_x, up_y and up_z is missing",
                    "give all three, or none");
    std::vector<Vec3> ups;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const Vec3 up(table.number(row, *columns[0]), table.number(row, *columns[1]), table.number(row, *columns[2]));
        if (!(glm::length(up) > 1 / farthest && glm::length(up) < farthest))
            throw Error(Place{table.source, table.rows[row].line}, "up_x, up_y and up_z give no direction");
        ups.push_back(glm::normalize(up));
    }
    return ups;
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
    CameraPath path{.points = read_points(table), .warnings = table.warnings};
    path.closed = is_loop(table, path.points);
    path.distances = distances_along(path.points, path.closed);
    if (!(path.distances.back() > 0))
        throw Error(Place{text.name}, "the path goes nowhere", "give two different points or more");
    path.ups = read_ups(table, path);
    path.times = read_times(table, path);
    return path;
}

Camera camera_on_path(Camera camera, const CameraPath& path, const PathCameraOptions& options, double share,
                      UpAxis up) {
    // A driver looks some ten eye heights ahead, and a little down.
    const double length = path.distances.back();
    const double look_ahead =
        options.look_ahead.value_or(std::clamp(10 * std::abs(options.eye_height), length / 1000, length / 8));
    const double distance = distance_after(path, share);
    const auto up_at = [&](double along) {
        return unit_or(point_along(path.ups, path.distances, along), path.ups.front());
    };
    const Vec3 here = up_at(distance);
    const Vec3 eye = point_ahead(path, distance) + here * options.eye_height;
    // In a loop, the road far ahead is overhead. The driver's eyes go only as far as it has turned a little.
    constexpr double least_cosine = 0.6;
    constexpr int steps = 16;
    double reach = look_ahead;
    double before = 1;
    for (int step = 1; step <= steps && !options.look_ahead; ++step) {
        const double cosine = glm::dot(here, up_at(distance + look_ahead * step / steps));
        if (cosine < least_cosine) {
            reach = look_ahead * (step - (least_cosine - cosine) / (before - cosine)) / steps;
            break;
        }
        before = cosine;
    }
    const Vec3 target = point_ahead(path, distance + reach) + up_at(distance + reach) * (options.eye_height / 2);
    camera.eye = world_to_file(eye, up);
    camera.axes = camera_axes(world_to_file(unit_or(eye - target, Vec3(0, -1, 0)), up), world_to_file(here, up));
    return camera;
}

} // namespace diorama::wire
