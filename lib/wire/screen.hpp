#pragma once

#include "wire/camera.hpp"
#include "wire/scene.hpp"

#include <glm/vec4.hpp>

#include <optional>

/// Points on the screen are `Vec3`: x and y in pixels from the top left corner, and z their nearness. Nearness is above
/// 0, greater towards the eye, and linear on the screen along any line or plane.
namespace diorama::wire {

struct Segment {
    Vec3 from;
    Vec3 to;

    [[nodiscard]] Vec3 at(double share) const { return share == 1 ? to : from + (to - from) * share; }
};

using Facet = std::array<Vec3, 3>;

/// A scene as one camera sees it, cut off at the near plane and at the edges of a window.
class Screen {
public:
    /// The window is the picture and `overscan_px` round it. The scene must outlive the screen.
    Screen(const Scene& scene, const Camera& camera, Size size, double overscan_px);

    [[nodiscard]] const Scene& scene() const { return scene_; }

    /// The part of an edge that is in view. From a vertex to itself, it is a point.
    [[nodiscard]] std::optional<Segment> segment(const Edge& edge) const {
        if ((outside_[edge[0]] | outside_[edge[1]]) == 0) return Segment{points_[edge[0]], points_[edge[1]]};
        return (outside_[edge[0]] & outside_[edge[1]]) == 0 ? cut(edge) : std::nullopt;
    }

    /// Calls `visit(number, facet)` for the triangles in view, or their parts. They reach a little past the window.
    template <class Visit>
    void for_each_facet(const Visit& visit) const {
        std::uint32_t number = 0;
        for (const auto& [a, b, c] : scene_.triangles) {
            if ((outside_[a] | outside_[b] | outside_[c]) == 0)
                visit(number, Facet{points_[a], points_[b], points_[c]});
            ++number;
        }
        for (const Facet& piece : cut_facets_) visit(number++, piece);
    }

    [[nodiscard]] Facet facet(std::uint32_t number) const {
        if (number >= scene_.triangles.size()) return cut_facets_[number - scene_.triangles.size()];
        const auto& [a, b, c] = scene_.triangles[number];
        return {points_[a], points_[b], points_[c]};
    }

    /// Holds every segment.
    [[nodiscard]] const Box2& bounds() const { return bounds_; }

    /// How much nearness changes, as a share of itself, over a depth as great as a pixel is wide.
    [[nodiscard]] double pixel_depth() const { return pixel_depth_; }

private:
    /// Homogeneous: a point on the screen times w, which keeps lines straight on both sides of the eye.
    using Point4 = glm::dvec4;
    /// Planes whose product with a point in view is not negative.
    using Frustum = std::array<Point4, 5>;

    [[nodiscard]] Point4 project(std::uint32_t vertex) const;
    [[nodiscard]] Frustum frustum(const Box2& window) const;
    [[nodiscard]] std::optional<Segment> cut(const Edge& edge) const;
    void cut_triangles(const Frustum& planes);

    const Scene& scene_;
    Vec3 eye_;
    std::array<Point4, 4> projection_{}; ///< Columns, for x, y and z from the eye, and for 1.
    double greatest_nearness_ = 0;
    double pixel_depth_ = 0;
    Frustum planes_{};
    Box2 bounds_;
    std::vector<Vec3> points_;
    std::vector<std::uint8_t> outside_; ///< For each point, a bit for each plane that it lies beyond.
    std::vector<Facet> cut_facets_;
};

} // namespace diorama::wire
