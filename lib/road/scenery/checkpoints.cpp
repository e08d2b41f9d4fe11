#include "road/scenery/checkpoints.hpp"

#include "road/line/frames.hpp"

#include <algorithm>

namespace diorama::road {

std::vector<Checkpoint> place_checkpoints(const Centerline& line, int count) {
    if (count == 0) return {};
    const Frames frames(line, Framing::slope);
    std::vector<Checkpoint> checkpoints;
    for (int i = 0; i < count; ++i) {
        const double distance = line.length * i / (line.closed ? count : std::max(1, count - 1));
        const std::size_t from = line.segment_at(distance);
        const std::size_t to = line.next(from);
        const double share = std::min(1.0, (distance - line.stations[from].distance) / glm::length(line.chord(from)));
        const Vec3 ahead = unit_or(glm::mix(frames.at(from).ahead, frames.at(to).ahead, share), Vec3{1, 0, 0});
        const Vec3 up = glm::mix(frames.banked_up(from), frames.banked_up(to), share);
        const Vec3 right = unit_or(glm::cross(ahead, up), -level_left(ahead));
        checkpoints.push_back({line.at(distance).position, ahead, glm::cross(right, ahead), distance});
    }
    return checkpoints;
}

std::vector<Node> checkpoint_nodes(const std::vector<Checkpoint>& checkpoints) {
    std::vector<Node> nodes;
    for (const auto& [position, ahead, up, distance] : checkpoints) {
        const Transform axes{glm::dvec4(glm::cross(ahead, up), 0), glm::dvec4(ahead, 0), glm::dvec4(up, 0),
                             glm::dvec4(position, 1)};
        nodes.push_back({.name = "checkpoint_" + std::to_string(nodes.size()), .transform = axes});
    }
    return nodes;
}

} // namespace diorama::road
