#pragma once

#include "base/limits.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/nearest.hpp"
#include "geometry/scene_objects.hpp"

#include <memory>
#include <optional>

namespace diorama::plant {

/// Surfaces that cast shade, and that neither shoot nor root passes. Copies are cheap, and share the triangles.
/// A surface need not be closed: what keeps wood out of a solid is that it cannot cross the skin.
class Obstacles {
public:
    /// None.
    Obstacles() = default;
    /// In the world frame.
    explicit Obstacles(std::span<const SceneObject> objects);

    /// The same obstacles in the frame of a plant whose seed lies at `place`. Level faces that look up from the seed's
    /// height are the ground, and no obstacle.
    [[nodiscard]] Obstacles seen_from(const Vec3& place) const;

    [[nodiscard]] bool empty() const { return faces_ == nullptr; }

    /// Whether a surface lies between the two points.
    [[nodiscard]] bool block(const Vec3& from, const Vec3& to) const;

    /// Whether a surface lies in this direction, however far away.
    [[nodiscard]] bool block_ray(const Vec3& from, const Vec3& direction) const;

    /// The nearest point of a surface, if there is one within `reach`.
    [[nodiscard]] std::optional<Vec3> nearest(const Vec3& point, double reach) const;

    /// From a segment to the nearest surface, or `reach` if that is less.
    [[nodiscard]] double distance(const Vec3& from, const Vec3& to, double reach) const;

private:
    struct Faces {
        std::vector<Corners> corners;
        BoxTree tree;
    };

    /// Calls `visit` with each face in the plant's frame whose box `accepts`, until a call returns false.
    template <class Accepts, class Visit>
    bool search(const Accepts& accepts, const Visit& visit) const;

    std::shared_ptr<const Faces> faces_;
    Vec3 origin_{0};
};

} // namespace diorama::plant
