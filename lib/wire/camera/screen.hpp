#pragma once

#include "wire/camera/camera.hpp"
#include "wire/model/subject.hpp"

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

[[nodiscard]] inline Box3 bounds_of(const Facet& facet) {
    return {glm::min(glm::min(facet[0], facet[1]), facet[2]), glm::max(glm::max(facet[0], facet[1]), facet[2])};
}
using diorama::bounds_of;

/// A run of facets, which mostly lie together. It can be sorted, and found hidden, as a whole.
struct Patch {
    static constexpr std::size_t most_facets = 32;

    std::size_t begin = 0;
    std::size_t end = 0;
    Box3 bounds;
};

/// A subject as one camera sees it, cut off at the near plane and at the edges of a window.
class Screen {
public:
    /// The window is the picture and `overscan_px` round it. The subject must outlive the screen.
    Screen(const Subject& subject, const Camera& camera, Size size, double overscan_px);

    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }

    [[nodiscard]] bool shows(std::uint32_t vertex) const { return outside_[vertex] == 0; }

    /// Calls `visit(segment)` with the part of an edge that is in view, if any. From a vertex to itself, it is a point.
    template <class Visit>
    void with_segment(const Edge& edge, const Visit& visit) const {
        if ((outside_[edge[0]] | outside_[edge[1]]) == 0) [[likely]]
            return visit(Segment{points_[edge[0]], points_[edge[1]]});
        if ((outside_[edge[0]] & outside_[edge[1]]) != 0) return;
        if (const std::optional<Segment> part = cut(edge)) visit(*part);
    }

    /// Facets are the subject's triangles, and after them what is in view of those that the window cuts.
    [[nodiscard]] std::size_t facet_count() const { return subject_.triangles.size() + cut_facets_.size(); }

    /// Calls `visit(number, facet)` for the facets in view, of those from `begin` to `end`.
    /// They reach a little past the window.
    template <class Visit>
    void for_each_facet(std::size_t begin, std::size_t end, const Visit& visit) const {
        for (auto number = static_cast<std::uint32_t>(begin); number < end; ++number)
            if (is_in_view(number)) visit(number, facet(number));
    }

    [[nodiscard]] Facet facet(std::uint32_t number) const {
        if (number >= subject_.triangles.size()) return cut_facet(number).corners;
        const auto& [a, b, c] = subject_.triangles[number];
        return {points_[a], points_[b], points_[c]};
    }

    /// The triangle that a facet is, or is a part of.
    [[nodiscard]] std::uint32_t triangle_of(std::uint32_t facet) const {
        return facet < subject_.triangles.size() ? facet : cut_facet(facet).triangle;
    }

    /// For a facet that is a part of a triangle: each of its corners as a mix of the triangle's.
    [[nodiscard]] const std::array<glm::vec3, 3>& shares_of(std::uint32_t facet) const {
        return cut_facet(facet).shares;
    }

    /// All the facets in view, the nearest patch first.
    [[nodiscard]] std::vector<Patch> patches_from_the_front() const;

    /// How far along an edge in space, from 0 to 1, a point of its segment lies; and the other way round.
    [[nodiscard]] double share_along(const Edge& edge, const Vec3& point) const;
    [[nodiscard]] Vec3 point_along(const Edge& edge, double share) const;

    /// The scale of the picture at the depth of a point.
    [[nodiscard]] double pixels_per_unit(const Vec3& point) const {
        return camera_.orthographic ? scale_ : scale_ * point.z / projection_[3].z;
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

    struct CutFacet {
        Facet corners;
        std::array<glm::vec3, 3> shares;
        std::uint32_t triangle = 0;
    };

    [[nodiscard]] const CutFacet& cut_facet(std::uint32_t number) const {
        return cut_facets_[number - subject_.triangles.size()];
    }
    [[nodiscard]] bool is_in_view(std::uint32_t facet) const {
        if (all_in_view_ || facet >= subject_.triangles.size()) return true;
        const auto& [a, b, c] = subject_.triangles[facet];
        return (outside_[a] | outside_[b] | outside_[c]) == 0;
    }
    [[nodiscard]] Point4 project(std::uint32_t vertex) const;
    [[nodiscard]] Frustum frustum(const Box2& window) const;
    [[nodiscard]] std::optional<Segment> cut(const Edge& edge) const;
    void project_all(const Box2& window);
    void cut_triangles(const Frustum& planes);

    const Subject& subject_;
    Camera camera_;
    double scale_;                       ///< Pixels to a unit; in perspective, at a depth of 1.
    std::array<Point4, 4> projection_{}; ///< Columns, for x, y and z from the eye, and for 1.
    double greatest_nearness_ = 0;
    double pixel_depth_ = 0;
    Frustum planes_{};
    Box2 bounds_;
    bool all_in_view_ = true;
    std::vector<Vec3> points_;
    std::vector<std::uint8_t> outside_; ///< For each point, a bit for each plane that it lies beyond.
    std::vector<CutFacet> cut_facets_;
};

} // namespace diorama::wire
