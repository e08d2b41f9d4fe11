#pragma once

#include "maze/ends/ends.hpp"
#include "vision/flood.hpp"

namespace diorama::maze {

struct Route {
    Path path;  ///< As short as can be on its side of every wall, so it touches them.
    Path guide; ///< The same way, but off the walls by half of `gap`.
    /// Every gap that it passes is wider than this share of a narrow corridor.
    double gap = 0;
};

/// A wall with a gap gives a short, wrong route. So these are the shortest routes that keep out of ever wider gaps,
/// the widest last. Empty if the ends are not joined.
[[nodiscard]] std::vector<Route> propose_routes(const FloorPlan& plan, const EndPair& ends);

/// The shortest path over `floor` that keeps `radius` from `walls`, except at the ends, where signs may crowd it.
[[nodiscard]] Path path_off_walls(Bitmap floor, const Bitmap& walls, int radius, const EndPair& ends);

/// The mean of `measure(pixel)` over some evenly spread pixels of the path. For a test, it is the share that passes.
template <class Measure>
double sampled_mean(const Path& path, Measure measure) {
    constexpr std::size_t most_samples = 100;
    double sum = 0;
    int count = 0;
    for (std::size_t index = 0; index < path.size(); index += path.size() / most_samples + 1, ++count)
        sum += measure(path[index]);
    return sum / count;
}

/// The floor within `steps` of a path. It reaches through no wall.
[[nodiscard]] Bitmap floor_along(const Path& path, const Bitmap& floor, int steps);

} // namespace diorama::maze
