#pragma once

#include "base/limits.hpp"
#include "geometry/vector.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace diorama {

inline constexpr Limit crossing_limit{"crossings", 1'000'000};

/// A point on a path: `share` (0 to 1) of the way along the segment that starts at the point `segment`.
struct PathSpot {
    std::size_t segment = 0;
    double share = 0;
};

struct Crossing {
    Vec2 position{};
    PathSpot first; ///< The earlier of the two passes.
    PathSpot second;
};

/// The shares along a0-a1 (x) and b0-b1 (y) at which the two segments cross. A path that passes through the other
/// exactly at one of its points crosses it once, and segments that lie along each other do not cross.
[[nodiscard]] std::optional<Vec2> segments_cross(Vec2 a0, Vec2 a1, Vec2 b0, Vec2 b1);

/// Where a path without repeated points crosses itself, sorted by the first pass and then by the second.
/// Takes O(n log n) for paths that do not scribble. Throws Error past `crossing_limit`.
[[nodiscard]] std::vector<Crossing> self_crossings(const std::vector<Vec2>& points, bool closed);

/// The first `most` of them, in the time that those take.
[[nodiscard]] std::vector<Crossing> first_crossings(const std::vector<Vec2>& points, bool closed, std::size_t most);

} // namespace diorama
