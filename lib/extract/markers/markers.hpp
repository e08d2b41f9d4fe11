#pragma once

#include "base/error.hpp"
#include "base/limits.hpp"
#include "extract/input/placement.hpp"
#include "extract/markers/dots.hpp"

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

/// Dots that make no course: the start is missing or doubled, the goal is doubled, or there is only one.
struct MarkerConflict : Error {
    explicit MarkerConflict(const Error& error) : Error(error) {}
};

/// Gives each dot its role. `start` makes the nearest marker the start, and any blue ones waypoints.
/// Throws MarkerConflict, with the positions.
[[nodiscard]] Markers markers_of(Dots found, std::optional<Vec2> start, const Placement& placement);

} // namespace diorama::extract
