#include "wire/screen.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

/// The depth of the near plane, as a share of the scene's greatest. Nearness loses no precision to a small one.
constexpr double near_share = 1e-6;

/// Facets are cut this far outside the window, so that they cover every pixel beside a segment.
constexpr double facet_overscan_px = 2;

Vec3 on_screen(const glm::dvec4& point) {
    return Vec3(point) * (1 / point.w);
}

/// Where the way from a point in view to one beyond a plane meets it, given their products with the plane.
glm::dvec4 meeting(const glm::dvec4& inner, double inner_product, const glm::dvec4& outer, double outer_product) {
    return inner + (outer - inner) * (inner_product / (inner_product - outer_product));
}

/// One step of Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
void cut_polygon(const std::vector<glm::dvec4>& polygon, const glm::dvec4& plane, std::vector<glm::dvec4>& kept) {
    kept.clear();
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const glm::dvec4& from = polygon[at];
        const glm::dvec4& to = polygon[(at + 1) % polygon.size()];
        const double from_product = glm::dot(plane, from);
        const double to_product = glm::dot(plane, to);
        if (from_product >= 0) kept.push_back(from);
        if (from_product >= 0 && to_product < 0) kept.push_back(meeting(from, from_product, to, to_product));
        if (from_product < 0 && to_product >= 0) kept.push_back(meeting(to, to_product, from, from_product));
    }
}

} // namespace

Screen::Screen(const Subject& scene, const Camera& camera, Size size, double overscan_px)
    : scene_(scene), eye_(camera.eye), points_(scene.positions.size()), outside_(scene.positions.size()) {
    const Vec2 middle = Vec2(size) / 2.0;
    const double scale = middle.y / camera.half_height;
    const double radius = std::max(glm::length(scene.bounds.size()) / 2, camera.orthographic ? 1 / scale : 0);
    const Vec3 to_centre = scene.bounds.centre() - eye_;
    Point4 per_back;
    if (camera.orthographic) {
        // Nearness runs from 1 to 3 through the scene.
        greatest_nearness_ = 2 - glm::dot(to_centre, camera.axes[2]) / radius;
        per_back = {0, 0, 1 / radius, 0};
        projection_[3] = {middle, greatest_nearness_, 1};
        pixel_depth_ = 1 / (2 * radius * scale);
    } else {
        // Nearness is 1 / depth, with the scene's greatest depth for a unit.
        const double reach = glm::length(to_centre) + radius;
        greatest_nearness_ = 1 / near_share;
        per_back = {-middle, 0, -1};
        projection_[3] = {0, 0, reach > 0 ? reach : 1, 0};
        pixel_depth_ = 1 / scale;
    }
    for (int axis = 0; axis < 3; ++axis)
        projection_[static_cast<std::size_t>(axis)] =
            Point4(scale * camera.axes[0][axis], -scale * camera.axes[1][axis], 0, 0) + per_back * camera.axes[2][axis];

    const Box2 window = Box2{Vec2(0), Vec2(size)}.grown(overscan_px);
    planes_ = frustum(window);
    Box2 bounds;
    for (std::uint32_t vertex = 0; vertex < points_.size(); ++vertex) {
        const Point4 point = project(vertex);
        const Vec3 place = point.z <= greatest_nearness_ * point.w ? on_screen(point) : Vec3(0);
        points_[vertex] = place;
        if (place.z > 0 && window.contains(Vec2(place))) {
            bounds.add(Vec2(place));
            continue;
        }
        all_in_view_ = false;
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            if (glm::dot(planes_[plane], point) < 0) outside_[vertex] |= 1U << plane;
    }
    bounds_ = all_in_view_ ? bounds : window;
    if (!all_in_view_) cut_triangles(frustum(window.grown(facet_overscan_px)));
}

inline Screen::Point4 Screen::project(std::uint32_t vertex) const {
    const Vec3 offset = Vec3(scene_.positions[vertex]) - eye_;
    return projection_[0] * offset.x + projection_[1] * offset.y + projection_[2] * offset.z + projection_[3];
}

Screen::Frustum Screen::frustum(const Box2& window) const {
    return {{{0, 0, -1, greatest_nearness_},
             {1, 0, 0, -window.low.x},
             {-1, 0, 0, window.high.x},
             {0, 1, 0, -window.low.y},
             {0, -1, 0, window.high.y}}};
}

std::optional<Segment> Screen::cut(const Edge& edge) const {
    Point4 from = project(edge[0]);
    Point4 to = project(edge[1]);
    for (const Point4& plane : planes_) {
        const double from_product = glm::dot(plane, from);
        const double to_product = glm::dot(plane, to);
        if (from_product < 0 && to_product < 0) return std::nullopt;
        if (from_product < 0) from = meeting(to, to_product, from, from_product);
        if (to_product < 0) to = meeting(from, from_product, to, to_product);
    }
    // Rounding may leave an end just outside, or, for a far-flung scene, anywhere.
    if (!(from.w > 0 && to.w > 0)) return std::nullopt;
    const auto within_bounds = [&](const Vec3& end) {
        return Vec3(glm::clamp(Vec2(end), bounds_.low, bounds_.high), end.z);
    };
    return Segment{within_bounds(on_screen(from)), within_bounds(on_screen(to))};
}

void Screen::cut_triangles(const Frustum& planes) {
    const Box2 reach = bounds_.grown(2 * facet_overscan_px);
    const auto is_sound = [&](const Point4& corner) { return corner.w > 0 && reach.contains(Vec2(on_screen(corner))); };
    std::vector<Point4> polygon;
    std::vector<Point4> kept;
    for (const auto& [a, b, c] : scene_.triangles) {
        if ((outside_[a] | outside_[b] | outside_[c]) == 0 || (outside_[a] & outside_[b] & outside_[c]) != 0) continue;
        polygon = {project(a), project(b), project(c)};
        for (const Point4& plane : planes) {
            cut_polygon(polygon, plane, kept);
            polygon.swap(kept);
        }
        if (!std::ranges::all_of(polygon, is_sound)) continue;
        for (std::size_t at = 2; at < polygon.size(); ++at)
            cut_facets_.push_back({on_screen(polygon[0]), on_screen(polygon[at - 1]), on_screen(polygon[at])});
    }
}

} // namespace diorama::wire
