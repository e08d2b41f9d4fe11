#include "road/spine/side_edge.hpp"

#include "geometry/polyline.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

using JointAt = std::function<Joint(std::size_t)>;

/// The segments within `repair_range` of a fold, and at least its neighbours.
std::vector<bool> near_folds(const std::vector<bool>& folds, bool closed, const JointAt& joint_at) {
    const std::size_t count = folds.size();
    std::vector<bool> near = folds;
    for (std::size_t fold = 0; fold < count; ++fold) {
        if (!folds[fold]) continue;
        for (const bool forward : {true, false}) {
            double range = repair_range * joint_at(fold).reach;
            for (std::size_t i = fold; range > 0 && (closed || i != (forward ? count - 1 : 0));) {
                i = (forward ? i + 1 : i + count - 1) % count;
                if (folds[i]) break;
                near[i] = true;
                range -= joint_at(i).length;
            }
        }
    }
    return near;
}

/// The station of a loop that is farthest from any fold.
std::size_t calmest_station(const std::vector<bool>& folds, const JointAt& joint_at) {
    const std::size_t count = folds.size();
    std::vector<double> calm(count); // the distance back to a fold
    double distance = 0;
    for (std::size_t i = 0; i < 2 * count; ++i) {
        calm[i % count] = distance;
        distance = folds[i % count] ? 0 : distance + joint_at(i % count).length;
    }
    std::size_t station = static_cast<std::size_t>(std::ranges::max_element(calm) - calm.begin());
    const double half = calm[station] / 2;
    while (calm[(station + count - 1) % count] >= half && calm[station] > half) station = (station + count - 1) % count;
    return station;
}

} // namespace

SideEdge::SideEdge(std::size_t count, bool closed, const JointAt& joint_at) {
    std::vector<bool> folds(segment_count(count, closed));
    Joint from = joint_at(0);
    for (std::size_t i = 0; i < folds.size(); ++i) {
        const Joint to = joint_at(i + 1 < count ? i + 1 : 0);
        folds[i] = edge_folds(from, to);
        shortest_step_ = std::min({shortest_step_, from.length, folds[i] ? from.length : edge_advance(from, to)});
        from = to;
    }

    const std::vector<bool> near = near_folds(folds, closed, joint_at);
    if (closed && std::find(near.begin(), near.end(), false) == near.end())
        repair(calmest_station(folds, joint_at), count, count, joint_at);
    const auto is_near = [&](std::size_t segment) {
        return (closed || segment % count < near.size()) && near[segment % count];
    };
    for (std::size_t first = 0; first < near.size(); ++first) {
        if (!near[first] || is_near(first + count - 1)) continue;
        std::size_t segments = 1;
        while (is_near(first + segments)) ++segments;
        repair(first, segments, count, joint_at);
    }
    std::ranges::sort(moved_, {}, &Moved::station);
}

void SideEdge::repair(std::size_t first, std::size_t segments, std::size_t count, const JointAt& joint_at) {
    std::vector<Joint> joints;
    joints.reserve(segments + 1);
    for (std::size_t i = 0; i <= segments; ++i) joints.push_back(joint_at((first + i) % count));
    const UnfoldedEdge edge = unfold_edge(joints, segments == count);
    shortest_step_ = std::min(shortest_step_, edge.shortest_step);

    double tightest = 0;
    for (std::size_t i = 0; i < std::min(joints.size(), count); ++i) {
        if (!edge.points[i].moved) continue;
        const std::size_t station = (first + i) % count;
        moved_.push_back({station, edge.points[i].arm});
        if (i == 0 || !edge.points[i - 1].moved) {
            repairs_.push_back({station});
            tightest = 0;
        }
        repairs_.back().kept = std::min(repairs_.back().kept, edge.points[i].kept);
        const double tightness = i > 0 ? joints[i].turn / (joints[i - 1].length + joints[i].length) : 0;
        if (tightness > tightest) repairs_.back().station = station;
        tightest = std::max(tightest, tightness);
    }
}

std::optional<Vec2> SideEdge::moved_arm(std::size_t station) const {
    const auto found = std::ranges::lower_bound(moved_, station, {}, &Moved::station);
    return found != moved_.end() && found->station == station ? std::optional(found->arm) : std::nullopt;
}

} // namespace diorama::road
