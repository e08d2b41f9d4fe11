#pragma once

#include "geometry/scene.hpp"
#include "road/line/centerline.hpp"

namespace diorama::road {

inline constexpr int most_checkpoints = 100'000;

struct Checkpoint {
    Vec3 position{};
    Vec3 ahead{}; ///< Unit vectors, square to each other.
    Vec3 up{};
    double distance = 0;
};

/// At even distances along the road, the first at the start line. On an open course, the last is at the finish.
[[nodiscard]] std::vector<Checkpoint> place_checkpoints(const Centerline& line, int count);

/// `checkpoint_0` and so on. In a GLB each looks along its -Z with +Y up, as a camera does.
[[nodiscard]] std::vector<Node> checkpoint_nodes(const std::vector<Checkpoint>& checkpoints);

} // namespace diorama::road
