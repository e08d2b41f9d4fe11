#include "wire/camera/screen.hpp"

#include "base/dispatch.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

/// The depth of the near plane, as a share of the subject's greatest. Nearness loses no precision to a small one.
constexpr double near_share = 1e-9;

/// Facets are cut this far outside the window, so that they cover every pixel beside a segment.
constexpr double facet_overscan_px = 2;

Vec3 on_screen(const glm::dvec4& point) {
    return Vec3(point) * (1 / point.w);
}

inline glm::dvec4 projected(const glm::vec3& position, const Vec3& eye, const std::array<glm::dvec4, 4>& projection) {
    const Vec3 offset = Vec3(position) - eye;
    return projection[0] * offset.x + projection[1] * offset.y + projection[2] * offset.z + projection[3];
}

/// What is nearer than the near plane gets a nearness of 0.
DIORAMA_FOR_EACH_PROCESSOR
void put_on_screen(std::span<const glm::vec3> positions, const Vec3 eye, const std::array<glm::dvec4, 4> projection,
                   double greatest_nearness, Vec3* __restrict points) {
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        const glm::dvec4 point = projected(positions[vertex], eye, projection);
        const Vec3 place = on_screen(point);
        const bool is_beyond = point.z <= greatest_nearness * point.w;
        points[vertex].x = is_beyond ? place.x : 0;
        points[vertex].y = is_beyond ? place.y : 0;
        points[vertex].z = is_beyond ? place.z : 0;
    }
}

DIORAMA_FOR_EACH_PROCESSOR
Box3 bounds_of_corners(std::span<const Triangle> triangles, const Vec3* points) {
    Box3 bounds;
    for (const auto& [a, b, c] : triangles) bounds.add(bounds_of(Facet{points[a], points[b], points[c]}));
    return bounds;
}

/// Where the way from a point in view to one beyond a plane meets it, given their products with the plane.
glm::dvec4 meeting(const glm::dvec4& inner, double inner_product, const glm::dvec4& outer, double outer_product) {
    return inner + (outer - inner) * (inner_product / (inner_product - outer_product));
}

/// A corner of what is left of a triangle.
struct Corner {
    glm::dvec4 point;
    glm::dvec4 shares; ///< Of the triangle's three.
};

/// One step of Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
void cut_polygon(const std::vector<Corner>& polygon, const glm::dvec4& plane, std::vector<Corner>& kept) {
    kept.clear();
    const auto add_meeting = [&](const Corner& inner, double inner_product, const Corner& outer, double outer_product) {
        kept.push_back({meeting(inner.point, inner_product, outer.point, outer_product),
                        meeting(inner.shares, inner_product, outer.shares, outer_product)});
    };
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const Corner& from = polygon[at];
        const Corner& to = polygon[(at + 1) % polygon.size()];
        const double from_product = glm::dot(plane, from.point);
        const double to_product = glm::dot(plane, to.point);
        if (from_product >= 0) kept.push_back(from);
        if (from_product >= 0 && to_product < 0) add_meeting(from, from_product, to, to_product);
        if (from_product < 0 && to_product >= 0) add_meeting(to, to_product, from, from_product);
    }
}

} // namespace

inline Screen::Point4 Screen::project(std::uint32_t vertex) const {
    return projected(subject_.positions[vertex], camera_.eye, projection_);
}

Screen::Screen(const Subject& subject, const Camera& camera, Size size, double overscan_px)
    : subject_(subject), camera_(camera), scale_(size.y / 2.0 / camera.half_height), points_(subject.positions.size()),
      outside_(subject.positions.size()) {
    const Vec2 middle = Vec2(size) / 2.0;
    const double radius = std::max(glm::length(subject.bounds.size()) / 2, camera.orthographic ? 1 / scale_ : 0);
    const Vec3 to_centre = subject.bounds.centre() - camera_.eye;
    Point4 per_back;
    if (camera.orthographic) {
        // Nearness runs from 1 to 3 through the subject.
        greatest_nearness_ = 2 - glm::dot(to_centre, camera.axes[2]) / radius;
        per_back = {0, 0, 1 / radius, 0};
        projection_[3] = {middle, greatest_nearness_, 1};
        pixel_depth_ = 1 / (2 * radius * scale_);
    } else {
        // Nearness is 1 / depth, with the subject's greatest depth for a unit.
        const double reach = glm::length(to_centre) + radius;
        greatest_nearness_ = 1 / near_share;
        per_back = {-middle, 0, -1};
        projection_[3] = {0, 0, reach > 0 ? reach : 1, 0};
        pixel_depth_ = 1 / scale_;
    }
    for (int axis = 0; axis < 3; ++axis)
        projection_[static_cast<std::size_t>(axis)] =
            Point4(scale_ * camera.axes[0][axis], -scale_ * camera.axes[1][axis], 0, 0) +
            per_back * camera.axes[2][axis];

    const Box2 window = Box2{Vec2(0), Vec2(size)}.grown(overscan_px);
    planes_ = frustum(window);
    project_all(window);
    if (!all_in_view_) cut_triangles(frustum(window.grown(facet_overscan_px)));
}

void Screen::project_all(const Box2& window) {
    put_on_screen(subject_.positions, camera_.eye, projection_, greatest_nearness_, points_.data());
    const auto is_in_window = [&](const Vec3& point) { return point.z > 0 && window.contains(Vec2(point)); };
    const Box3 bounds = diorama::bounds_of(points_);
    all_in_view_ = bounds.empty() || (is_in_window(bounds.low) && is_in_window(bounds.high));
    bounds_ = all_in_view_ ? Box2{bounds.low, bounds.high} : window;
    for (std::uint32_t vertex = 0; vertex < points_.size() && !all_in_view_; ++vertex) {
        if (is_in_window(points_[vertex])) continue;
        const Point4 point = project(vertex);
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            if (glm::dot(planes_[plane], point) < 0) outside_[vertex] |= 1U << plane;
    }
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
    // Rounding may leave an end just outside, or, for a far-flung subject, anywhere.
    if (!(from.w > 0 && to.w > 0)) return std::nullopt;
    const auto within_bounds = [&](const Vec3& end) {
        return Vec3(glm::clamp(Vec2(end), bounds_.low, bounds_.high), end.z);
    };
    return Segment{within_bounds(on_screen(from)), within_bounds(on_screen(to))};
}

void Screen::cut_triangles(const Frustum& planes) {
    const Box2 reach = bounds_.grown(2 * facet_overscan_px);
    const auto is_sound = [&](const Corner& corner) {
        return corner.point.w > 0 && reach.contains(Vec2(on_screen(corner.point)));
    };
    std::vector<Corner> polygon;
    std::vector<Corner> kept;
    for (std::uint32_t triangle = 0; triangle < subject_.triangles.size(); ++triangle) {
        const auto [a, b, c] = subject_.triangles[triangle];
        if ((outside_[a] | outside_[b] | outside_[c]) == 0 || (outside_[a] & outside_[b] & outside_[c]) != 0) continue;
        polygon = {{project(a), {1, 0, 0, 0}}, {project(b), {0, 1, 0, 0}}, {project(c), {0, 0, 1, 0}}};
        for (const Point4& plane : planes) {
            cut_polygon(polygon, plane, kept);
            polygon.swap(kept);
        }
        if (!std::ranges::all_of(polygon, is_sound)) continue;
        for (std::size_t at = 2; at < polygon.size(); ++at) {
            CutFacet& facet = cut_facets_.emplace_back(CutFacet{.triangle = triangle});
            for (std::size_t corner = 0; const std::size_t source : {std::size_t{0}, at - 1, at}) {
                facet.corners[corner] = on_screen(polygon[source].point);
                facet.shares[corner++] = polygon[source].shares;
            }
        }
    }
}

std::vector<Patch> Screen::patches_from_the_front() const {
    const auto count = (facet_count() + Patch::most_facets - 1) / Patch::most_facets;
    std::vector<Patch> patches;
    std::vector<std::pair<double, std::size_t>> order; // far quicker to sort than the patches
    patches.reserve(count);
    order.reserve(count);
    for (std::size_t begin = 0; begin < facet_count(); begin += Patch::most_facets) {
        const std::size_t end = std::min(begin + Patch::most_facets, facet_count());
        Box3 bounds;
        if (all_in_view_)
            bounds = bounds_of_corners(std::span(subject_.triangles).subspan(begin, end - begin), points_.data());
        else
            for_each_facet(begin, end, [&](std::uint32_t, const Facet& facet) { bounds.add(bounds_of(facet)); });
        if (bounds.empty()) continue;
        order.emplace_back(-bounds.high.z, patches.size());
        patches.push_back({begin, end, bounds});
    }
    std::ranges::sort(order);
    std::vector<Patch> sorted(order.size());
    std::ranges::transform(order, sorted.begin(), [&](const auto& entry) { return patches[entry.second]; });
    return sorted;
}

double Screen::share_along(const Edge& edge, const Vec3& point) const {
    const Point4 from = project(edge[0]);
    const Point4 way = project(edge[1]) - from;
    const Vec2 per_share = Vec2(way) - Vec2(point) * way.w;
    const double squared = length_squared(per_share);
    return squared > 0 ? glm::dot(Vec2(point) * from.w - Vec2(from), per_share) / squared : 0;
}

Vec3 Screen::point_along(const Edge& edge, double share) const {
    return on_screen(glm::mix(project(edge[0]), project(edge[1]), share));
}

} // namespace diorama::wire
