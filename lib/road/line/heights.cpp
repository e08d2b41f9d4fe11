#include "road/line/heights.hpp"

#include "geometry/polyline.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

/// Fills the first `count` heights from the given ones among them. `wraps` joins the last given to the first.
void interpolate(std::vector<double>& heights, const std::vector<CourseRow>& rows, const std::vector<double>& distances,
                 std::size_t count, bool wraps) {
    std::vector<Vec2> given; // distance and height
    for (std::size_t i = 0; i < count; ++i)
        if (const auto height = rows[i].height) given.emplace_back(distances[i], *height);
    if (given.empty()) return;
    const Vec2 lap{distances.back(), 0};
    const Vec2 before = (wraps ? given.back() : given.front()) - lap;
    const Vec2 after = (wraps ? given.front() : given.back()) + lap;
    given.insert(given.begin(), before);
    given.push_back(after);

    std::size_t next = 1;
    for (std::size_t i = 0; i < count; ++i) {
        if (const auto height = rows[i].height) {
            heights[i] = *height;
            ++next;
            continue;
        }
        const Vec2 stretch = given[next] - given[next - 1];
        heights[i] =
            given[next - 1].y + (stretch.x > 0 ? stretch.y * (distances[i] - given[next - 1].x) / stretch.x : 0);
    }
}

} // namespace

Heights resolve_heights(const std::vector<CourseRow>& rows, bool closed, const HeightOptions& options) {
    std::vector<Vec2> plan(rows.size());
    std::ranges::transform(rows, plan.begin(), &CourseRow::position);
    const std::vector<double> distances = distances_along(plan, closed);
    const auto has_delta = [](const CourseRow& row) { return row.delta.has_value(); };
    const auto first_delta = static_cast<std::size_t>(std::ranges::find_if(rows, has_delta) - rows.begin());
    const bool any_delta = first_delta < rows.size();

    Heights heights{.values = std::vector(rows.size(), options.base)};
    std::vector<double>& values = heights.values;
    interpolate(values, rows, distances, std::min(first_delta + 1, rows.size()), closed && !any_delta);

    double delta = 0;
    const auto climb_to = [&](std::size_t row) {
        return options.rule == DeltaRule::step ? delta
                                               : delta * (distances[row] - distances[row - 1]) / options.delta_run;
    };
    for (std::size_t i = first_delta; i < rows.size(); ++i) {
        if (options.rule == DeltaRule::slope) delta = rows[i].delta.value_or(delta);
        if (i > 0) values[i] = rows[i].height.value_or(values[i - 1] + climb_to(i));
        delta = rows[i].delta.value_or(delta);
    }

    if (closed && any_delta && !rows.back().height) {
        heights.mismatch = values.back() + climb_to(rows.size()) - values.front();
        std::size_t anchor = rows.size() - 1;
        while (anchor > 0 && !rows[anchor].height) --anchor;
        for (std::size_t i = anchor + 1; i < rows.size(); ++i)
            values[i] -= heights.mismatch * (distances[i] - distances[anchor]) / (distances.back() - distances[anchor]);
    }
    for (double& value : values) value *= options.scale;
    heights.mismatch *= options.scale;
    return heights;
}

} // namespace diorama::road
