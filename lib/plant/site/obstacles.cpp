#include "plant/site/obstacles.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// A face counts as the ground when all its corners are this near to the seed's height.
constexpr double ground_tolerance_m = 0.02;

bool is_ground(const Corners& face) {
    return std::ranges::all_of(face, [](const Vec3& corner) { return std::abs(corner.z) <= ground_tolerance_m; }) &&
           glm::cross(face[1] - face[0], face[2] - face[0]).z > 0;
}

/// The slab test. `slowness` holds 1 over each part of the segment's run.
bool segment_meets(const Box3& box, const Vec3& from, const Vec3& slowness) {
    const Vec3 to_low = (box.low - from) * slowness;
    const Vec3 to_high = (box.high - from) * slowness;
    const Vec3 entry = glm::min(to_low, to_high);
    const Vec3 exit = glm::max(to_low, to_high);
    return std::max({entry.x, entry.y, entry.z, 0.0}) <= std::min({exit.x, exit.y, exit.z, 1.0});
}

} // namespace

Obstacles::Obstacles(std::span<const SceneObject> objects) {
    constexpr double rounding_m = 1e-6; // gives the box of a flat face some depth
    Faces faces;
    std::vector<Box3> boxes;
    for (const SceneObject& object : objects) {
        for (const auto& [a, b, c] : object.triangles) {
            faces.corners.push_back({object.positions[a], object.positions[b], object.positions[c]});
            boxes.push_back(bounds_of(faces.corners.back()).grown(rounding_m));
        }
    }
    if (boxes.empty()) return;
    faces.tree = BoxTree(boxes);
    faces_ = std::make_shared<const Faces>(std::move(faces));
}

Obstacles Obstacles::seen_from(const Vec3& place) const {
    Obstacles moved = *this;
    moved.origin_ = place;
    return moved;
}

template <class Accepts, class Visit>
bool Obstacles::search(const Accepts& accepts, const Visit& visit) const {
    const auto accepts_moved = [&](const Box3& box) { return accepts(Box3{box.low - origin_, box.high - origin_}); };
    return empty() || faces_->tree.search(accepts_moved, [&](std::uint32_t index) {
        const auto& [a, b, c] = faces_->corners[index];
        const Corners face{a - origin_, b - origin_, c - origin_};
        return is_ground(face) || visit(face);
    });
}

bool Obstacles::block(const Vec3& from, const Vec3& to) const {
    constexpr double least_run = 1e-12;
    Vec3 slowness = to - from;
    for (int axis = 0; axis < 3; ++axis)
        slowness[axis] = 1 / (std::abs(slowness[axis]) > least_run ? slowness[axis] : least_run);
    return !search([&](const Box3& box) { return segment_meets(box, from, slowness); },
                   [&](const Corners& face) { return !passes_through(from, to, face); });
}

bool Obstacles::block_ray(const Vec3& from, const Vec3& direction) const {
    if (empty()) return false;
    const Box3 bounds = faces_->tree.bounds();
    return block(from,
                 from + direction * (glm::distance(from + origin_, bounds.centre()) + glm::length(bounds.size())));
}

std::optional<Vec3> Obstacles::nearest(const Vec3& point, double reach) const {
    std::optional<Vec3> found;
    double squared = reach * reach;
    search([&](const Box3& box) { return box.distance_squared(point) <= squared; },
           [&](const Corners& face) {
               const Vec3 on_face = nearest_on_triangle(point, face);
               if (length_squared(on_face - point) > squared) return true;
               squared = length_squared(on_face - point);
               found = on_face;
               return true;
           });
    return found;
}

double Obstacles::distance(const Vec3& from, const Vec3& to, double reach) const {
    const Box3 near = bounds_of(std::array{from, to}).grown(reach);
    search([&](const Box3& box) { return box.overlaps(near); },
           [&](const Corners& face) {
               if (passes_through(from, to, face)) reach = 0;
               for (const Vec3& end : {from, to})
                   reach = std::min(reach, glm::distance(end, nearest_on_triangle(end, face)));
               for (std::size_t edge = 0; edge < 3; ++edge)
                   reach = std::min(reach, distance_between_segments(from, to, face[edge], face[(edge + 1) % 3]));
               return reach > 0;
           });
    return reach;
}

} // namespace diorama::plant
