// A piece of surface whose normals lie in a narrow cone cannot cut itself (Volino and Magnenat-Thalmann, "Efficient
// self-collision detection on smoothly discretized surface animations", 1994). So the surface is divided into such
// patches, and only triangles of different patches are compared. Each patch is searched in axes of its own, in which
// it is thin: boxes along the model's axes would all overlap among the long triangles of a slanting tube.
#include "wire/model/intersections.hpp"

#include "base/parallel.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/position_numbers.hpp"
#include "wire/model/buckets.hpp"

#include <glm/mat3x3.hpp>

#include <algorithm>

namespace diorama::wire {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

using Corners = std::array<Vec3, 3>;

struct Cut {
    Vec3 from;
    Vec3 to;
    std::uint32_t triangle = 0;
};

/// For each triangle, the number of its patch; `none` for one without area. Also returns how many there are.
std::pair<std::vector<std::uint32_t>, std::uint32_t>
grow_patches(std::size_t vertex_count, std::span<const Triangle> triangles, std::span<const Vec3> normals) {
    constexpr double least_cosine = 0.9; // some 25 degrees from the first triangle's normal
    std::vector<Triangle> neighbours(triangles.size(), {none, none, none});
    for_each_edge(vertex_count, triangles, [&](const Edge&, std::span<const Wing> wings) {
        for (std::size_t side = 0; side < 2 && wings.size() == 2; ++side) {
            const Triangle& corners = triangles[wings[side].triangle];
            const auto opposite =
                static_cast<std::size_t>(std::ranges::find(corners, wings[side].vertex) - corners.begin());
            neighbours[wings[side].triangle][opposite] = wings[1 - side].triangle;
        }
    });
    std::vector<std::uint32_t> patches(triangles.size(), none);
    std::uint32_t count = 0;
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t seed = 0; seed < triangles.size(); ++seed) {
        if (patches[seed] != none || normals[seed] == Vec3(0)) continue;
        patches[seed] = count;
        waiting = {seed};
        for (std::size_t at = 0; at < waiting.size(); ++at) {
            for (const std::uint32_t next : neighbours[waiting[at]]) {
                if (next == none || patches[next] != none || glm::dot(normals[next], normals[seed]) < least_cosine)
                    continue;
                patches[next] = count;
                waiting.push_back(next);
            }
        }
        ++count;
    }
    return {std::move(patches), count};
}

/// The box round the part of a triangle whose z lies within that of `slab`.
Box3 bounds_within(const Corners& corners, const Box3& slab) {
    Box3 box;
    for (std::size_t at = 0; at < 3; ++at) {
        const Vec3& from = corners[at];
        const Vec3& to = corners[(at + 1) % 3];
        if (from.z >= slab.low.z && from.z <= slab.high.z) box.add(from);
        for (const double z : {slab.low.z, slab.high.z})
            if ((from.z < z) != (to.z < z)) box.add(glm::mix(from, to, (z - from.z) / (to.z - from.z)));
    }
    return box;
}

class Finder {
public:
    Finder(std::span<const glm::vec3> positions, std::span<const Triangle> triangles)
        : positions_(positions), triangles_(triangles) {
        roundings_.reserve(triangles.size());
        for (const auto& [a, b, c] : triangles)
            roundings_.push_back(2e-7 *
                                 glm::length(Vec3(glm::max(glm::max(glm::abs(positions[a]), glm::abs(positions[b])),
                                                           glm::abs(positions[c])))));
        normals_.reserve(triangles.size());
        for (const Triangle& triangle : triangles) normals_.push_back(unit_or(normal_of(triangle, positions), Vec3(0)));

        const auto patch_numbers = grow_patches(positions.size(), triangles, normals_);
        members_.emplace(patch_numbers.second, [&numbers = patch_numbers.first](const auto& file) {
            for (std::uint32_t triangle = 0; triangle < numbers.size(); ++triangle)
                if (numbers[triangle] != none) file(numbers[triangle], triangle);
        });
        patches_.resize(members_->size());
        patch_boxes_.resize(members_->size());
        parallel_for(patches_.size(), patches_at_a_time, [&](std::size_t begin, std::size_t end) {
            for (std::size_t patch = begin; patch < end; ++patch) measure(patch);
        });
        tree_ = BoxTree(patch_boxes_);
    }

    /// Calls `visit(cut)` for each pair of triangles that cut each other.
    template <class Visit>
    void for_each_cut(const Visit& visit) const {
        const auto search = [&](std::size_t piece) {
            std::vector<Cut> cuts;
            for (std::size_t patch = piece * patches_at_a_time;
                 patch < std::min((piece + 1) * patches_at_a_time, patches_.size()); ++patch)
                cut_with_others(static_cast<std::uint32_t>(patch), cuts);
            return cuts;
        };
        ordered_map(patches_.size() / patches_at_a_time + 1, search,
                    [&](const std::vector<Cut>& cuts) { std::ranges::for_each(cuts, visit); });
    }

private:
    static constexpr std::size_t patches_at_a_time = 256;

    struct Patch {
        glm::dmat3 axes; ///< The third is its first triangle's normal.
        Box3 bounds;     ///< In those axes, as are the boxes of its triangles.
        BoxTree tree;
        std::uint32_t hub = none; ///< If it is a large fan, the vertex that all its triangles share.
    };

    [[nodiscard]] Corners corners_of(std::uint32_t triangle, const glm::dmat3& axes) const {
        const auto& [a, b, c] = triangles_[triangle];
        return {Vec3(positions_[a]) * axes, Vec3(positions_[b]) * axes, Vec3(positions_[c]) * axes};
    }

    [[nodiscard]] double rounding(std::uint32_t a, std::uint32_t b) const { return roundings_[a] + roundings_[b]; }

    void measure(std::size_t number) {
        const std::span<const std::uint32_t> members = (*members_)[number];
        const auto [a, b, c] = corners_of(members.front(), glm::dmat3(1));
        const Vec3 along = glm::normalize(std::ranges::max({b - a, c - b, a - c}, {}, length_squared<Vec3>));
        const Vec3& normal = normals_[members.front()];
        Patch& patch = patches_[number];
        patch.axes = {along, glm::cross(normal, along), normal};
        std::vector<Box3> boxes;
        boxes.reserve(members.size());
        for (const std::uint32_t triangle : members) {
            boxes.push_back(bounds_of(corners_of(triangle, patch.axes)).grown(4 * roundings_[triangle]));
            patch_boxes_[number].add(bounds_of(corners_of(triangle, glm::dmat3(1))).grown(roundings_[triangle]));
        }
        constexpr std::size_t large_fan = 16;
        for (const std::uint32_t vertex : triangles_[members.front()]) {
            const auto has_it = [&](std::uint32_t triangle) {
                return std::ranges::count(triangles_[triangle], vertex) > 0;
            };
            if (members.size() >= large_fan && std::ranges::all_of(members, has_it)) patch.hub = vertex;
        }
        patch.tree = BoxTree(boxes);
        patch.bounds = patch.tree.bounds();
    }

    /// Of two patches, the one with fewer triangles is looked for in the other.
    void cut_with_others(std::uint32_t number, std::vector<Cut>& cuts) const {
        const auto rank = [&](std::uint32_t patch) { return std::pair((*members_)[patch].size(), patch); };
        tree_.search([&](const Box3& box) { return box.overlaps(patch_boxes_[number]); },
                     [&](std::uint32_t other) {
                         // The sectors of a cone all touch at its tip.
                         const bool is_one_fan =
                             patches_[number].hub != none && patches_[number].hub == patches_[other].hub;
                         if (rank(number) < rank(other) && !is_one_fan)
                             for (const std::uint32_t triangle : (*members_)[number])
                                 cut_with_patch(triangle, other, cuts);
                         return true;
                     });
    }

    void cut_with_patch(std::uint32_t triangle, std::uint32_t number, std::vector<Cut>& cuts) const {
        const Patch& patch = patches_[number];
        const Corners corners = corners_of(triangle, patch.axes);
        if (!bounds_of(corners).overlaps(patch.bounds)) return;
        const Box3 reach = bounds_within(corners, patch.bounds);
        patch.tree.search([&](const Box3& box) { return box.overlaps(reach); },
                          [&](std::uint32_t member) {
                              if (const auto found = cut(triangle, (*members_)[number][member])) cuts.push_back(*found);
                              return true;
                          });
    }

    /// Where a triangle passes through the plane of `other`. A corner on the plane counts as above it, so that of two
    /// triangles whose common side lies in the plane, just one passes through.
    [[nodiscard]] std::optional<std::array<Vec3, 2>> crossing(std::uint32_t triangle, std::uint32_t other) const {
        const Triangle& vertices = triangles_[triangle];
        std::array<double, 3> heights{};
        int below = 0;
        for (std::size_t at = 0; at < 3; ++at) {
            heights[at] =
                glm::dot(normals_[other], Vec3(positions_[vertices[at]]) - Vec3(positions_[triangles_[other][0]]));
            if (std::abs(heights[at]) <= rounding(triangle, other)) heights[at] = 0;
            below += heights[at] < 0 ? 1 : 0;
        }
        if (below == 0 || below == 3) return std::nullopt;
        std::array<Vec3, 2> ends{};
        std::size_t found = 0;
        for (std::size_t low = 0; low < 3; ++low)
            for (std::size_t high = 0; high < 3; ++high)
                if (heights[low] < 0 && heights[high] >= 0)
                    ends[found++] = glm::mix(Vec3(positions_[vertices[high]]), Vec3(positions_[vertices[low]]),
                                             heights[high] / (heights[high] - heights[low]));
        return ends;
    }

    /// After Möller, "A fast triangle-triangle intersection test", 1997.
    [[nodiscard]] std::optional<Cut> cut(std::uint32_t first, std::uint32_t second) const {
        int shared = 0;
        for (const std::uint32_t a : triangles_[first])
            for (const std::uint32_t b : triangles_[second]) shared += a == b ? 1 : 0;
        if (shared > 1) return std::nullopt;
        auto one = crossing(first, second);
        auto two = one ? crossing(second, first) : std::nullopt;
        if (!two) return std::nullopt;

        constexpr double least_sine = 1e-3; // flatter than this, rounding decides where the planes meet
        const Vec3 way = glm::cross(normals_[first], normals_[second]);
        const double sine = glm::length(way);
        const auto along = [&](const Vec3& point) { return glm::dot(point, way); };
        for (auto* ends : {&*one, &*two})
            if (along((*ends)[0]) > along((*ends)[1])) std::swap((*ends)[0], (*ends)[1]);
        const Vec3 from = std::ranges::max((*one)[0], (*two)[0], {}, along);
        const Vec3 to = std::ranges::min((*one)[1], (*two)[1], {}, along);
        if (sine < least_sine || along(to) - along(from) < 8 * rounding(first, second)) return std::nullopt;
        return Cut{from, to, std::max(first, second)};
    }

    std::span<const glm::vec3> positions_;
    std::span<const Triangle> triangles_;
    std::vector<double> roundings_; ///< For each triangle, how far single precision may have moved its corners.
    std::vector<Vec3> normals_;
    std::optional<Buckets<std::uint32_t>> members_; ///< The triangles of each patch.
    std::vector<Patch> patches_;
    std::vector<Box3> patch_boxes_; ///< In the model's axes.
    BoxTree tree_;
};

} // namespace

Intersections find_intersections(std::span<const glm::vec3> positions, std::span<const Triangle> triangles) {
    const Finder finder(positions, triangles);
    Intersections curves;
    PositionNumbers<glm::vec3> numbers;
    finder.for_each_cut([&](const Cut& cut) {
        const std::uint32_t from = numbers.number_of(cut.from);
        const std::uint32_t to = numbers.number_of(cut.to);
        if (from != to) curves.pieces.push_back({edge_between(from, to), cut.triangle});
    });
    curves.positions = numbers.take();
    return curves;
}

} // namespace diorama::wire
