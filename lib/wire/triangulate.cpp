// Ear clipping (Meisters, "Polygons have ears", 1975), with the corners that can spoil an ear kept in a search tree.
#include "wire/triangulate.hpp"

#include "geometry/box_tree.hpp"

#include <algorithm>
#include <deque>

namespace diorama::wire {
namespace {

using Face = std::span<const std::uint32_t>;

void add(std::vector<Triangle>& triangles, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (a != b && b != c && c != a) triangles.push_back({a, b, c});
}

/// The face's corners in a plane of coordinates, seen from the side on which they run counter-clockwise.
std::vector<Vec2> flatten(const Model& model, Face face) {
    const auto corner = [&](std::size_t at) {
        return Vec3(model.positions[face[at]]) - Vec3(model.positions[face[0]]);
    };
    Vec3 normal(0);
    for (std::size_t at = 2; at < face.size(); ++at) normal += glm::cross(corner(at - 1), corner(at));
    const Vec3 size = glm::abs(normal);
    const int facing = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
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

    /// Calls `emit` with the three corners of each triangle.
    template <class Emit>
    void clip_all(const Emit& emit) {
        for (std::size_t left = points_.size(); left >= 3; --left) {
            const std::size_t ear = next_ear();
            const auto [before, after, state] = links_[ear];
            emit(before, ear, after);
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
        const Vec2 here = points_[corner];
        return cross(here - points_[links_[corner].before], points_[links_[corner].after] - here) > 0;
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
                if (cross(along, innermost - ear[side]) < 0) return false;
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

/// Cuts along the diagonal that lies inside.
void add_quad(std::vector<Triangle>& triangles, const Model& model, Face face) {
    const auto spoke = [&](std::size_t at) { return Vec3(model.positions[face[at]]) - Vec3(model.positions[face[0]]); };
    const std::size_t from = glm::dot(glm::cross(spoke(1), spoke(2)), glm::cross(spoke(2), spoke(3))) > 0 ? 0 : 1;
    add(triangles, face[from], face[from + 1], face[from + 2]);
    add(triangles, face[from], face[from + 2], face[(from + 3) % 4]);
}

} // namespace

std::vector<Triangle> triangulate(const Model& model) {
    std::vector<Triangle> triangles;
    triangles.reserve(model.corners.size() - 2 * model.face_ends.size());
    for (std::size_t index = 0; index < model.face_ends.size(); ++index) {
        const Face face = model.face(index);
        const auto emit = [&](std::size_t a, std::size_t b, std::size_t c) {
            add(triangles, face[a], face[b], face[c]);
        };
        if (face.size() == 3)
            emit(0, 1, 2);
        else if (face.size() == 4)
            add_quad(triangles, model, face);
        else
            EarClipper(flatten(model, face)).clip_all(emit);
    }
    return triangles;
}

} // namespace diorama::wire
