#include "road/line/route.hpp"

#include "base/maths.hpp"
#include "geometry/box.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

/// A row in the world frame, before it has a height.
struct PlacedRow {
    CourseRow row;
    HalfWidths widths;
    std::size_t index = 0;
};

double turn_rad(Vec2 from, Vec2 corner, Vec2 to) {
    return std::abs(maths::atan2(cross(corner - from, to - corner), glm::dot(corner - from, to - corner)));
}

HalfWidths widths_of(const CourseInput& input, std::size_t row, const RouteOptions& options) {
    if (options.width || input.widths.empty()) {
        const double half = options.width.value_or(default_width) * options.width_scale / 2;
        return {half, half};
    }
    const double scale = options.scale * options.width_scale;
    return {input.widths[row].left * scale, input.widths[row].right * scale};
}

std::vector<PlacedRow> place_rows(const CourseInput& input, const RouteOptions& options) {
    const Course& course = input.course;
    std::vector<PlacedRow> rows;
    rows.reserve(course.rows.size());
    for (CourseRow row : course.rows) {
        if (course.units == CourseUnits::pixels)
            row.position.y = course.image_size.value_or(Vec2{0}).y - row.position.y;
        row.position *= options.scale;
        const HalfWidths widths = widths_of(input, rows.size(), options);
        if (!(std::max({std::abs(row.position.x), std::abs(row.position.y), widths.left, widths.right}) <
              largest_coordinate))
            throw Error(input.place_of(rows.size()), "the point or its width is beyond 1e10", "use a smaller --scale");
        if (std::min(widths.left, widths.right) < smallest_size)
            throw Error(input.place_of(rows.size()), "the road is too narrow to be written", "use a larger --width");
        rows.push_back({row, widths, rows.size()});
    }
    return rows;
}

std::vector<Vec2> plan_of(const std::vector<PlacedRow>& rows) {
    std::vector<Vec2> plan(rows.size());
    std::ranges::transform(rows, plan.begin(), [](const PlacedRow& placed) { return placed.row.position; });
    return plan;
}

/// Zero unless both heights are given.
double height_gap(const PlacedRow& a, const PlacedRow& b, const RouteOptions& options) {
    return a.row.height && b.row.height ? std::abs((*a.row.height - *b.row.height) * options.heights.scale) : 0;
}

/// Merges rows that lie on one another. The one that stays takes over the height and the delta that it lacks.
class RepeatMerger {
public:
    RepeatMerger(const std::vector<PlacedRow>& rows, const RouteOptions& options)
        : options_(options), mean_step_(path_length(plan_of(rows), false) / static_cast<double>(rows.size())) {}

    [[nodiscard]] bool repeats(const PlacedRow& kept, const PlacedRow& next) const {
        constexpr double negligible = 0.01; // of the road's width and of the usual step
        const double tolerance = std::max(smallest_size, negligible * std::min(kept.widths.left, mean_step_));
        if (glm::distance(kept.row.position, next.row.position) > tolerance) return false;
        return !options_.allow_vertical || height_gap(kept, next, options_) < kept.widths.left / 2;
    }

    void merge(PlacedRow& kept, const PlacedRow& next) {
        if (!ignored_height && height_gap(kept, next, options_) > kept.widths.left + kept.widths.right)
            ignored_height = next.index;
        if (!kept.row.height) kept.row.height = next.row.height;
    }

    void merge_neighbours(std::vector<PlacedRow>& rows) {
        std::size_t last = 0;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            if (repeats(rows[last], rows[i])) {
                merge(rows[last], rows[i]);
                if (rows[i].row.delta) rows[last].row.delta = rows[i].row.delta;
            } else {
                rows[++last] = rows[i];
            }
        }
        rows.resize(last + 1);
    }

    std::optional<std::size_t> ignored_height;

private:
    const RouteOptions& options_;
    double mean_step_;
};

/// Whether the last row lies so far above or below the first, as at the top of a spiral, that a link would be a wall.
bool ends_on_another_level(const std::vector<PlacedRow>& rows, const RouteOptions& options) {
    const PlacedRow& first = rows.front();
    const double gap = glm::distance(first.row.position, rows.back().row.position);
    return height_gap(first, rows.back(), options) > gap + first.widths.left + first.widths.right;
}

/// A recorded lap often runs on a little past its start. Returns how many rows lie beyond it.
std::size_t rows_past_the_start(const std::vector<PlacedRow>& rows) {
    constexpr double same_way_cosine = 0.9;
    constexpr double largest_share_of_course = 0.03;
    const Vec2 start = rows[0].row.position;
    const Vec2 ahead = unit_or(rows[1].row.position - start, Vec2{0});
    double left_to_search = largest_share_of_course * path_length(plan_of(rows), false);
    for (std::size_t i = rows.size() - 1; i > 2; --i) {
        const Vec2 from = rows[i - 1].row.position;
        const Vec2 to = rows[i].row.position;
        const bool passes = glm::dot(from - start, ahead) < 0 && glm::dot(to - start, ahead) > 0 &&
                            glm::dot(to - from, ahead) > same_way_cosine * glm::distance(from, to) &&
                            distance_to_segment(start, from, to) < rows[0].widths.left + rows[0].widths.right;
        if (passes) return glm::distance(start, to) < left_to_search ? rows.size() - i : 0;
        left_to_search -= glm::distance(from, to);
        if (left_to_search < 0) break;
    }
    return 0;
}

/// Decides whether the course is a loop and, if so, removes the last rows where they repeat its beginning.
bool close_loop(std::vector<PlacedRow>& rows, std::optional<bool> closed, RepeatMerger& merger,
                const RouteOptions& options) {
    if (!closed && ends_on_another_level(rows, options)) return false;
    if (!closed.value_or(true)) return false;
    const bool ends_meet = merger.repeats(rows.front(), rows.back());
    if (!closed && ends_meet && rows.size() <= 3) return false; // there and back
    const std::size_t surplus = options.tidy && !ends_meet ? rows_past_the_start(rows) : 0;
    if (!closed && !ends_meet && surplus == 0 && !looks_closed(plan_of(rows))) return false;
    rows.resize(rows.size() - surplus);
    while (rows.size() > 1 && merger.repeats(rows.front(), rows.back())) {
        merger.merge(rows.front(), rows.back());
        rows.pop_back();
    }
    return true;
}

void center_plan(std::vector<PlacedRow>& rows) {
    const Vec2 middle = bounds_of(plan_of(rows)).centre();
    for (PlacedRow& placed : rows) placed.row.position -= middle;
}

/// Drops the points that turn by more than `most_turning` in all without getting `radius_at` a point away from it.
template <class Radius>
std::vector<Waypoint> without_tangles(const std::vector<Waypoint>& points, double most_turning, Radius radius_at) {
    std::vector<double> turned(points.size()); // before each point
    for (std::size_t i = 2; i < points.size(); ++i)
        turned[i] = turned[i - 1] + turn_rad(points[i - 2].position, points[i - 1].position, points[i].position);

    std::vector<Waypoint> kept;
    kept.reserve(points.size());
    std::size_t outside = 0;
    for (std::size_t i = 0; i < points.size();) {
        const Waypoint& anchor = kept.emplace_back(points[i]);
        const double radius = radius_at(anchor);
        outside = std::max(outside, i + 1);
        while (outside + 1 < points.size() && glm::distance(points[outside].position, anchor.position) < radius)
            ++outside;
        const bool jitters = outside < points.size() && turned[outside] - turned[i] > most_turning &&
                             Vec2(points[outside].position) != Vec2(anchor.position);
        i = jitters ? outside : i + 1;
    }
    return kept;
}

/// Drops the points that zigzag or circle within half a road's width. No road could follow them. A hairpin turns less,
/// and stays.
std::vector<Waypoint> without_jitter(const std::vector<Waypoint>& points, double length) {
    constexpr double largest_share_of_course = 0.005; // keeps the shape of a course that is drawn far too wide
    return without_tangles(points, maths::radians(225), [&](const Waypoint& point) {
        return std::min((point.widths.left + point.widths.right) / 2, largest_share_of_course * length);
    });
}

/// A receiver that stands still, or nearly, wanders much farther than a road is wide. Real bends fit into that range
/// too, so it takes more turning than an S of two hairpins has.
std::vector<Waypoint> without_drift(const std::vector<Waypoint>& points, double length, double scale) {
    constexpr double drift_m = 10;
    constexpr double largest_share_of_course = 0.02; // keeps the shape of a track for model cars
    const double radius = std::min(drift_m * scale, largest_share_of_course * length);
    return without_tangles(points, maths::radians(400), [&](const Waypoint&) { return radius; });
}

std::vector<Waypoint> waypoints_of(const std::vector<PlacedRow>& rows, const Heights& heights, const CourseInput& input) {
    std::vector<Waypoint> points;
    points.reserve(rows.size());
    for (const auto& [row, widths, index] : rows) {
        const double height = heights.values[points.size()];
        if (!(std::abs(height) < largest_coordinate)) throw Error(input.place_of(index), "the height is beyond 1e10");
        points.push_back({Vec3(row.position, height), widths, index, row.height.has_value()});
    }
    return points;
}

} // namespace

bool looks_closed(const std::vector<Vec2>& points) {
    const std::size_t count = points.size();
    if (count < 3) return false;
    double longest_step = 0;
    for (std::size_t i = 1; i < count; ++i)
        longest_step = std::max(longest_step, glm::distance(points[i - 1], points[i]));
    const double length = path_length(points, false);
    const double gap = glm::distance(points.front(), points.back());
    constexpr double gap_in_steps = 1.5;
    constexpr double gap_of_a_lap = 0.01; // a recorded lap stops a little short of its start
    constexpr double gap_of_a_triangle =
        0.65; // of the other two sides; a half circle's is 0.64 and its turns are gentler
    if (gap > std::max(gap_in_steps * longest_step, gap_of_a_lap * length) || gap > gap_of_a_triangle * length)
        return false;

    // The link may turn as sharply as the course does elsewhere, but the two legs of a U are not joined.
    double sharpest = maths::radians(45);
    for (std::size_t i = 2; i < count; ++i)
        sharpest = std::max(sharpest, turn_rad(points[i - 2], points[i - 1], points[i]));
    constexpr double allowance = maths::radians(30);
    return std::max(turn_rad(points[count - 2], points.back(), points.front()),
                    turn_rad(points.back(), points.front(), points[1])) < sharpest + allowance;
}

Route plan_route(const CourseInput& input, const RouteOptions& options) {
    std::vector<PlacedRow> rows = place_rows(input, options);
    RepeatMerger merger(rows, options);
    merger.merge_neighbours(rows);
    if (rows.size() < 2)
        throw Error(input.place_of(0), "the course has only this one point", "a road needs two different points");

    Route route{.closed = close_loop(rows, options.closed ? options.closed : input.course.closed, merger, options)};
    if (route.closed && rows.size() < 3)
        throw Error(input.place_of(rows.back().index), "a loop needs three different points",
                    "add one, or use --open");
    if (options.center) center_plan(rows);

    std::vector<CourseRow> plain_rows(rows.size());
    std::ranges::transform(rows, plain_rows.begin(), &PlacedRow::row);
    const Heights heights = resolve_heights(plain_rows, route.closed, options.heights);
    route.points = waypoints_of(rows, heights, input);
    if (options.tidy) {
        const double length = path_length(plan_of(rows), route.closed);
        if (input.origin_deg) route.points = without_drift(route.points, length, options.scale);
        route.points = without_jitter(route.points, length);
    }
    route.notes = {heights.mismatch, rows.size() - route.points.size(), merger.ignored_height};
    return route;
}

} // namespace diorama::road
