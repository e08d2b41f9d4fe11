#pragma once

#include "base/limits.hpp"
#include "extract/dots.hpp"

#include <optional>
#include <string>

namespace diorama::extract {

inline constexpr Limit marker_limit{"markers", 200'000};

/// The places that a course must visit: the start first, the goal last if there is one, the rest in raster order.
struct Markers {
    std::vector<Vec2> points;
    std::vector<bool> is_guide;
    bool has_goal = false;

    [[nodiscard]] std::size_t size() const { return points.size(); }
    [[nodiscard]] bool is_goal(std::size_t index) const { return has_goal && index + 1 == size(); }
};

/// Whether the dots are meant as the points of a course, and not just as its ends or by accident.
[[nodiscard]] bool has_waypoints(const std::vector<Dot>& dots);

/// The blue or the red dot, if there is any. Throws Error with the positions if there are several.
[[nodiscard]] std::optional<Vec2> lone_dot(const std::vector<Dot>& dots, Hue hue);

/// Gives each dot its role. `start` makes the nearest marker the start, and any blue ones waypoints.
/// Throws Error with the positions where the start is missing or doubled, or the goal is doubled.
[[nodiscard]] Markers markers_of(std::vector<Dot> dots, std::optional<Vec2> start);

/// `x,y` as `--start` takes it.
[[nodiscard]] std::string position_text(Vec2 at);

} // namespace diorama::extract
