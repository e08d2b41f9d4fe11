#pragma once

#include "wire/camera.hpp"
#include "wire/scene.hpp"

#include <glm/vec4.hpp>

#include <algorithm>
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
    Screen(const Subject& scene, const Camera& camera, Size size, double overscan_px);

    [[nodiscard]] const Subject& scene() const { return scene_; }

    /// Calls `visit(segment)` with the part of an edge that is in view, if any. From a vertex to itself, it is a point.
    template <class Visit>
    void with_segment(const Edge& edge, const Visit& visit) const {
        if ((outside_[edge[0]] | outside_[edge[1]]) == 0) [[likely]]
            return visit(Segment{points_[edge[0]], points_[edge[1]]});
        if ((outside_[edge[0]] & outside_[edge[1]]) != 0) return;
        if (const std::optional<Segment> part = cut(edge)) visit(*part);
    }

    /// Facets are the scene's triangles, and after them what is in view of those that the window cuts.
    [[nodiscard]] std::size_t facet_count() const { return scene_.triangles.size() + cut_facets_.size(); }

    /// Calls `visit(number, facet)` for the facets in view, of those from `begin` to `end`.
    /// They reach a little past the window.
    template <class Visit>
    void for_each_facet(std::size_t begin, std::size_t end, const Visit& visit) const {
        for (auto number = static_cast<std::uint32_t>(begin); number < end; ++number)
            if (is_in_view(number)) visit(number, facet(number));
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

    /// A facet hides only what it is nearer than by this share of nearness: about a tenth of a pixel in depth, and more
    /// than the rounding of a model file or of single precision, so that a line on a face stays visible.
    [[nodiscard]] double tolerance() const { return std::clamp(pixel_depth_ / 10, 2e-6, 5e-5); }

private:
    /// Homogeneous: a point on the screen times w, which keeps lines straight on both sides of the eye.
    using Point4 = glm::dvec4;
    /// Planes whose product with a point in view is not negative.
    using Frustum = std::array<Point4, 5>;

    [[nodiscard]] bool is_in_view(std::uint32_t facet) const {
        if (all_in_view_ || facet >= scene_.triangles.size()) return true;
        const auto& [a, b, c] = scene_.triangles[facet];
        return (outside_[a] | outside_[b] | outside_[c]) == 0;
    }
    [[nodiscard]] Point4 project(std::uint32_t vertex) const;
    [[nodiscard]] Frustum frustum(const Box2& window) const;
    [[nodiscard]] std::optional<Segment> cut(const Edge& edge) const;
    void cut_triangles(const Frustum& planes);

    const Subject& scene_;
    Vec3 eye_;
    std::array<Point4, 4> projection_{}; ///< Columns, for x, y and z from the eye, and for 1.
    double greatest_nearness_ = 0;
    double pixel_depth_ = 0;
    Frustum planes_{};
    Box2 bounds_;
    bool all_in_view_ = true;
    std::vector<Vec3> points_;
    std::vector<std::uint8_t> outside_; ///< For each point, a bit for each plane that it lies beyond.
    std::vector<Facet> cut_facets_;
};

} // namespace diorama::wire
