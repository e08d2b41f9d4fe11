#include "wire/edges.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::wire {
namespace {

/// Items filed under vertices, each vertex's in rising order: a counting sort, then many small sorts.
template <class Item>
class VertexLists {
public:
    /// `for_each(file)` calls `file(vertex, item)` for every item. It is run twice.
    template <class ForEach>
    VertexLists(std::size_t vertex_count, const ForEach& for_each) : starts_(vertex_count + 2) {
        for_each([&](std::uint32_t vertex, const Item&) { ++starts_[vertex + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for_each([&](std::uint32_t vertex, const Item& item) { items_[starts_[vertex + 1]++] = item; });
        constexpr std::size_t vertices_at_a_time = 1 << 14;
        parallel_for(vertex_count, vertices_at_a_time, [&](std::size_t begin, std::size_t end) {
            for (std::size_t at = begin; at < end; ++at)
                std::sort(items_.begin() + starts_[at], items_.begin() + starts_[at + 1]);
        });
    }

    /// Calls `visit(vertex, item)` in rising order, passing over repeats.
    template <class Visit>
    void for_each_distinct(const Visit& visit) const {
        for (std::uint32_t vertex = 0; vertex + 2 < starts_.size(); ++vertex)
            for (std::uint32_t at = starts_[vertex]; at < starts_[vertex + 1]; ++at)
                if (at == starts_[vertex] || items_[at] != items_[at - 1]) visit(vertex, items_[at]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Item> items_;
};

/// Calls `visit(edge, wings)` for each edge of the triangles, in rising order, with the far corner of each triangle
/// on it. A triangle that is given twice, as the two sides of a leaf are, counts once.
template <class Visit>
void for_each_joint(std::size_t vertex_count, std::span<const Triangle> triangles, const Visit& visit) {
    using EndAndWing = std::pair<std::uint32_t, std::uint32_t>;
    const VertexLists<EndAndWing> sides(vertex_count, [&](const auto& file) {
        for (Triangle corners : triangles) {
            std::ranges::sort(corners);
            file(corners[0], {corners[1], corners[2]});
            file(corners[0], {corners[2], corners[1]});
            file(corners[1], {corners[2], corners[0]});
        }
    });
    Edge edge{};
    std::vector<std::uint32_t> wings;
    sides.for_each_distinct([&](std::uint32_t low, const EndAndWing& side) {
        if (!wings.empty() && edge != Edge{low, side.first}) {
            visit(edge, wings);
            wings.clear();
        }
        edge = {low, side.first};
        wings.push_back(side.second);
    });
    if (!wings.empty()) visit(edge, wings);
}

/// The normals of a hinge's two triangles, of any length. They point the same way where the surface is flat.
std::array<Vec3, 2> normals_of(const Hinge& hinge, std::span<const glm::vec3> positions) {
    const auto spoke = [&](std::uint32_t vertex) { return Vec3(positions[vertex]) - Vec3(positions[hinge.edge[0]]); };
    const Vec3 axis = spoke(hinge.edge[1]);
    return {glm::cross(axis, spoke(hinge.wings[0])), glm::cross(spoke(hinge.wings[1]), axis)};
}

/// The cosine of the angle by which the surface turns; as for a full fold where a triangle has no area.
double turn_cosine(const Hinge& hinge, std::span<const glm::vec3> positions) {
    const auto [first, second] = normals_of(hinge, positions);
    const double lengths = glm::length(first) * glm::length(second);
    return lengths > 0 ? glm::dot(first, second) / lengths : -1;
}

} // namespace

std::vector<Edge> distinct_edges(const Model& model) {
    const VertexLists<std::uint32_t> ends(model.positions.size(), [&](const auto& file) {
        const auto add = [&](std::uint32_t a, std::uint32_t b) {
            if (a != b) file(std::min(a, b), std::max(a, b));
        };
        for (std::size_t index = 0; index < model.face_ends.size(); ++index) {
            std::uint32_t previous = model.face(index).back();
            for (const std::uint32_t corner : model.face(index)) add(std::exchange(previous, corner), corner);
        }
        for (const auto& [from, to] : model.lines) add(from, to);
    });
    std::vector<Edge> edges;
    edges.reserve(model.corners.size() / 2 + model.lines.size()); // exact for a closed surface
    ends.for_each_distinct([&](std::uint32_t low, std::uint32_t high) { edges.push_back({low, high}); });
    return edges;
}

Features find_features(const Model& model, std::span<const Triangle> triangles, double crease_angle_deg) {
    // Rounding must not decide for a prism whose sides turn by just the crease angle, nor put a silhouette in a plane.
    constexpr double rounding_deg = 0.05;
    const double crease_cosine = maths::sin_cos_deg(std::min(crease_angle_deg + rounding_deg, 180.0)).cos;
    const double flat_cosine = 1 - 1e-12;

    std::vector<Edge> lines;
    lines.reserve(model.lines.size());
    for (const auto& [from, to] : model.lines) lines.push_back({std::min(from, to), std::max(from, to)});
    std::ranges::sort(lines);

    const std::vector<Edge> written = distinct_edges(model);
    auto next = written.begin();
    Features features;
    for_each_joint(model.positions.size(), triangles, [&](const Edge& edge, std::span<const std::uint32_t> wings) {
        while (next != written.end() && *next < edge) features.edges.push_back(*next++); // on no face
        const bool is_diagonal = next == written.end() || *next != edge;
        if (!is_diagonal) ++next;
        if (wings.size() != 2 || std::ranges::binary_search(lines, edge)) {
            if (!is_diagonal) features.edges.push_back(edge);
            return;
        }
        const Hinge hinge{edge, {wings[0], wings[1]}};
        const double cosine = turn_cosine(hinge, model.positions);
        if (!is_diagonal && cosine < crease_cosine)
            features.edges.push_back(edge);
        else if (cosine < flat_cosine && cosine > -1)
            features.hinges.push_back(hinge); // a bent polygon may turn from the eye along a diagonal
    });
    features.edges.insert(features.edges.end(), next, written.end());
    return features;
}

bool is_silhouette(const Hinge& hinge, std::span<const glm::vec3> positions, const Vec3& to_eye) {
    const auto [first, second] = normals_of(hinge, positions);
    return glm::dot(first, to_eye) * glm::dot(second, to_eye) <= 0;
}

} // namespace diorama::wire
