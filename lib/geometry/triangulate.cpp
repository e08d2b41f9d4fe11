// Ear clipping (Meisters, "Polygons have ears", 1975), with the corners that can spoil an ear kept in a search tree.
#include "geometry/triangulate.hpp"

#include "geometry/box_tree.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <optional>

namespace diorama {
namespace {

/// A corner that is off a line by less than this share of the line's length is on it.
constexpr double rounding = 1e-9;

/// The face's corners in a plane of coordinates, seen from the side on which they run counter-clockwise.
std::vector<Vec2> flatten(std::span<const Vec3> face) {
    const auto corner = [&](std::size_t at) { return face[at] - face[0]; };
    Vec3 normal(0);
    for (std::size_t at = 2; at < face.size(); ++at) normal += glm::cross(corner(at - 1), corner(at));
    const int facing = longest_axis({Vec3(0), glm::abs(normal)});
    std::vector<Vec2> flat(face.size());
    for (std::size_t at = 0; at < face.size(); ++at)
        flat[at] = {corner(at)[(facing + 1) % 3], corner(at)[(facing + 2) % 3] * (normal[facing] < 0 ? -1 : 1)};
    return flat;
}

class EarClipper {
public:
    explicit EarClipper(std::vector<Vec2> points) : points_(std::move(points)), links_(points_.size()) {
        const std::size_t count = points_.size();
        for (std::size_t at = 0; at < count; ++at) links_[at] = {(at + count - 1) % count, (at + 1) % count};
        std::vector<Box3> boxes;
        for (std::size_t at = 0; at < count; ++at) {
            untried_.push_back(at);
            if (is_convex(at)) continue;
            dents_.push_back(at);
            boxes.push_back({Vec3(points_[at], 0), Vec3(points_[at], 0)});
        }
        dent_tree_ = BoxTree(boxes);
    }

    void clip_all(std::vector<Triangle>& triangles) {
        for (std::size_t left = points_.size(); left >= 3; --left) {
            const std::size_t ear = next_ear();
            const auto [before, after, state] = links_[ear];
            triangles.push_back({static_cast<std::uint32_t>(before), static_cast<std::uint32_t>(ear),
                                 static_cast<std::uint32_t>(after)});
            links_[before].after = after;
            links_[after].before = before;
            links_[ear].state = State::clipped;
            for (const std::size_t neighbour : {before, after}) postpone(neighbour);
            survivor_ = after;
        }
    }

private:
    enum class State { queued, postponed, tried, clipped };
    struct Link {
        std::size_t before = 0;
        std::size_t after = 0;
        State state = State::queued;
    };

    /// Only the neighbours of an ear can become ears. They wait for the next round, so that triangles grow evenly
    /// instead of fanning out in slivers from one corner.
    void postpone(std::size_t corner) {
        State& state = links_[corner].state;
        if (state == State::tried) untried_.push_back(corner);
        state = state == State::tried ? State::queued : State::postponed;
    }

    /// Any corner, where the face has no ear because it crosses itself or has no area.
    std::size_t next_ear() {
        while (!untried_.empty()) {
            const std::size_t corner = untried_.front();
            untried_.pop_front();
            const bool waits = std::exchange(links_[corner].state, State::tried) == State::postponed;
            if (waits)
                postpone(corner);
            else if (is_ear(corner))
                return corner;
        }
        return survivor_;
    }

    [[nodiscard]] bool is_convex(std::size_t corner) const {
        const Vec2 before = points_[links_[corner].before];
        const Vec2 chord = points_[links_[corner].after] - before;
        return cross(points_[corner] - before, chord) > rounding * length_squared(chord);
    }

    [[nodiscard]] bool is_ear(std::size_t corner) const {
        if (!is_convex(corner)) return false;
        const std::array ear{points_[links_[corner].before], points_[corner], points_[links_[corner].after]};
        const Box2 bounds = bounds_of(ear);
        const auto reaches = [&](const Box3& box) {
            if (!bounds.overlaps({Vec2(box.low), Vec2(box.high)})) return false;
            for (std::size_t side = 0; side < 3; ++side) {
                const Vec2 along = ear[(side + 1) % 3] - ear[side];
                const Vec2 innermost(along.y < 0 ? box.high.x : box.low.x, along.x > 0 ? box.high.y : box.low.y);
                if (cross(along, innermost - ear[side]) < -rounding * length_squared(along)) return false;
            }
            return true;
        };
        return dent_tree_.search(reaches, [&](std::uint32_t index) {
            const std::size_t dent = dents_[index];
            // The cut to a hole passes twice through the same points, which spoil nothing.
            return links_[dent].state == State::clipped || std::ranges::count(ear, points_[dent]) > 0;
        });
    }

    std::vector<Vec2> points_;
    std::vector<Link> links_;
    std::deque<std::size_t> untried_;
    std::vector<std::size_t> dents_; ///< The corners that were not convex at the start.
    BoxTree dent_tree_;
    std::size_t survivor_ = 0;
};

/// Indices of points.
using Ring = std::vector<std::uint32_t>;

/// Appends `corners` to `points`. The result runs counter-clockwise for an outline, and clockwise for a hole.
Ring add_ring(std::vector<Vec2>& points, const std::vector<Vec2>& corners, bool is_hole) {
    Ring ring(corners.size());
    std::iota(ring.begin(), ring.end(), static_cast<std::uint32_t>(points.size()));
    if ((signed_area(corners) < 0) != is_hole) std::ranges::reverse(ring);
    points.insert(points.end(), corners.begin(), corners.end());
    return ring;
}

/// The place in `outline` of a corner that can be seen from `from`, a point inside it. Eberly, "Triangulation by ear
/// clipping", 2002: look along +x to the nearest side, then turn towards its far end until a corner is met.
std::optional<std::size_t> visible_corner(const std::vector<Vec2>& points, const Ring& outline, Vec2 from) {
    const auto corner = [&](std::size_t at) { return points[outline[at % outline.size()]] - from; };
    std::optional<std::size_t> best;
    double reach = std::numeric_limits<double>::infinity();
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const Vec2 low = corner(at);
        const Vec2 high = corner(at + 1);
        if (low.y > 0 || high.y < 0 || low.y == high.y) continue;
        const double x = glm::mix(low.x, high.x, low.y / (low.y - high.y));
        if (x < 0 || x >= reach) continue;
        reach = x;
        best = low.y == 0 || (high.y != 0 && low.x > high.x) ? at : (at + 1) % outline.size();
    }
    if (!best) return std::nullopt;
    const Vec2 end = corner(*best);
    const double side = end.y < 0 ? -1 : 1;
    std::pair least(std::numeric_limits<double>::infinity(), 0.0);
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const Vec2 here = corner(at);
        const bool is_within = here.x > 0 && here.x <= std::max(reach, end.x) && here.y * side >= 0 &&
                               cross(here, end) * side >= 0 &&
                               cross(end - Vec2(reach, 0), here - Vec2(reach, 0)) * side >= 0;
        // An earlier cut passes twice through a corner, and only one of the two opens towards `from`.
        const Vec2 in = here - corner(at + outline.size() - 1);
        const Vec2 out = corner(at + 1) - here;
        const int sides_facing = (cross(here, in) >= 0 ? 1 : 0) + (cross(here, out) >= 0 ? 1 : 0);
        const std::pair rank(std::abs(here.y) / here.x, here.x);
        if (!is_within || sides_facing < (cross(in, out) > 0 ? 2 : 1) || !(rank < least)) continue;
        least = rank;
        best = at;
    }
    return best;
}

/// Joins each hole to the outline by a cut of no width, the rightmost first, so that no cut crosses a hole.
void cut_to_holes(const std::vector<Vec2>& points, Ring& outline, std::vector<Ring> holes) {
    const auto x_of = [&](std::uint32_t index) { return points[index].x; };
    for (Ring& hole : holes) std::ranges::rotate(hole, std::ranges::max_element(hole, {}, x_of));
    std::ranges::stable_sort(holes, std::greater(), [&](const Ring& hole) { return x_of(hole.front()); });
    for (Ring& hole : holes) {
        const std::optional<std::size_t> corner = visible_corner(points, outline, points[hole.front()]);
        if (!corner) continue; // the hole lies outside
        hole.push_back(hole.front());
        hole.push_back(outline[*corner]);
        outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(*corner + 1), hole.begin(), hole.end());
    }
}

} // namespace

std::vector<Triangle> triangulate(std::span<const Vec2> outline, std::span<const std::vector<Vec2>> holes) {
    if (outline.size() < 3) return {};
    std::vector<Vec2> points;
    Ring ring = add_ring(points, {outline.begin(), outline.end()}, false);
    std::vector<Ring> hole_rings;
    for (const std::vector<Vec2>& hole : holes) hole_rings.push_back(add_ring(points, hole, true));
    std::erase_if(hole_rings, [](const Ring& hole) { return hole.size() < 3; });
    cut_to_holes(points, ring, std::move(hole_rings));

    std::vector<Vec2> corners(ring.size());
    std::ranges::transform(ring, corners.begin(), [&](std::uint32_t index) { return points[index]; });
    std::vector<Triangle> triangles;
    EarClipper(std::move(corners)).clip_all(triangles);
    for (Triangle& triangle : triangles)
        for (std::uint32_t& index : triangle) index = ring[index];
    return triangles;
}

void triangulate_face(std::span<const Vec3> corners, std::vector<Triangle>& triangles) {
    triangles.clear();
    if (corners.size() != 4) return EarClipper(flatten(corners)).clip_all(triangles);
    // Cut along the diagonal that lies inside.
    const auto spoke = [&](std::size_t at) { return corners[at] - corners[0]; };
    const std::uint32_t from = glm::dot(glm::cross(spoke(1), spoke(2)), glm::cross(spoke(2), spoke(3))) > 0 ? 0 : 1;
    triangles.push_back({from, from + 1, from + 2});
    triangles.push_back({from, from + 2, (from + 3) % 4});
}

} // namespace diorama
