#include "wire/model/features.hpp"

#include "base/maths.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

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

double crease_cosine(double crease_angle_deg) {
    constexpr double rounding_deg = 0.05; // must not decide for a prism whose sides turn by just the crease angle
    return maths::sin_cos_deg(std::min(crease_angle_deg + rounding_deg, 180.0)).cos;
}

Features find_features(const Model& model, std::span<const Triangle> triangles, double crease_angle_deg) {
    const double sharp_cosine = crease_cosine(crease_angle_deg);
    const double flat_cosine = 1 - 1e-12; // rounding must not put a silhouette in a plane

    std::vector<Edge> lines;
    lines.reserve(model.lines.size());
    for (const auto& [from, to] : model.lines) lines.push_back(edge_between(from, to));
    std::ranges::sort(lines);

    const std::vector<Edge> written = distinct_edges(model);
    auto next = written.begin();
    Features features;
    for_each_edge(model.positions.size(), triangles, [&](const Edge& edge, std::span<const Wing> wings) {
        while (next != written.end() && *next < edge) features.edges.push_back(*next++); // on no face
        const bool is_diagonal = next == written.end() || *next != edge;
        if (!is_diagonal) ++next;
        if (wings.size() != 2 || std::ranges::binary_search(lines, edge)) {
            if (!is_diagonal) features.edges.push_back(edge);
            return;
        }
        const Hinge hinge{edge, {wings[0].vertex, wings[1].vertex}};
        const double cosine = turn_cosine(hinge, model.positions);
        if (!is_diagonal && cosine < sharp_cosine)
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
