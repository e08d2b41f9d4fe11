#include "wire/model/features.hpp"

#include "base/maths.hpp"
#include "wire/model/roughness.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

constexpr double flat_cosine = 1 - 1e-12; // rounding must not put a silhouette in a plane

/// Where just two triangles meet.
struct SharedEdge {
    Hinge hinge;
    std::array<std::uint32_t, 2> triangles;
    bool is_diagonal = false; ///< Of a polygon.
};

/// -1 if either has no length.
double cosine_between(const std::array<Vec3, 2>& normals) {
    const double lengths = std::sqrt(length_squared(normals[0]) * length_squared(normals[1]));
    return lengths > 0 ? glm::dot(normals[0], normals[1]) / lengths : -1;
}

/// Lists the edges that two triangles share, and adds all other edges to `edges`: borders, the file's lines, and where
/// more faces meet.
std::vector<SharedEdge> find_shared_edges(const Model& model, std::span<const Triangle> triangles,
                                          std::vector<Edge>& edges) {
    std::vector<Edge> lines;
    lines.reserve(model.lines.size());
    for (const auto& [from, to] : model.lines) lines.push_back(edge_between(from, to));
    std::ranges::sort(lines);

    const std::vector<Edge> written = distinct_edges(model);
    auto next = written.begin();
    std::vector<SharedEdge> shared_edges;
    shared_edges.reserve(triangles.size() * 3 / 2);
    for_each_edge(model.positions.size(), triangles, [&](const Edge& edge, std::span<const Wing> wings) {
        while (next != written.end() && *next < edge) edges.push_back(*next++); // on no face
        const bool is_diagonal = next == written.end() || *next != edge;
        if (!is_diagonal) ++next;
        if (wings.size() == 2 && !std::ranges::binary_search(lines, edge))
            shared_edges.push_back(
                {{edge, {wings[0].vertex, wings[1].vertex}}, {wings[0].triangle, wings[1].triangle}, is_diagonal});
        else if (!is_diagonal)
            edges.push_back(edge);
    });
    edges.insert(edges.end(), next, written.end());
    return shared_edges;
}

/// Knows the triangles of twisted quads by their zigzag: of the two long sides, one is a ridge and one a valley.
class TwistedQuads {
public:
    TwistedQuads(std::span<const SharedEdge> shared_edges, std::span<const glm::vec3> positions,
                 std::span<const Triangle> triangles)
        : positions_(positions), triangles_(triangles), folds_(triangles.size()) {
        for (const SharedEdge& shared : shared_edges) add(shared);
    }

    /// The normal of the quad to which a triangle belongs, on the side of `own`, which is the triangle's.
    [[nodiscard]] std::optional<Vec3> quad_normal(std::uint32_t triangle, const Vec3& own) const {
        const Folds& folds = folds_[triangle];
        if (!folds.has_ridge || !folds.has_valley) return std::nullopt;
        return own + Vec3(folds.neighbour) *
                         std::copysign(glm::length(own), glm::dot(own, normal_of(triangles_[triangle], positions_)));
    }

private:
    /// Of the long sides of a triangle, as seen from the side of its own normal.
    struct Folds {
        glm::vec3 neighbour{0}; ///< The normal across the gentler fold, in lengths of the triangle's own.
        float cosine = -1;
        bool has_ridge = false;
        bool has_valley = false;
    };

    void add(const SharedEdge& shared) {
        // Two halves of a quad: each far corner is near an end of the edge, and not near the same one.
        constexpr double nearness = 0.75;
        const Vec3 start(positions_[shared.hinge.edge[0]]);
        const Vec3 axis = Vec3(positions_[shared.hinge.edge[1]]) - start;
        std::array<Vec3, 2> spokes{Vec3(positions_[shared.hinge.wings[0]]) - start,
                                   Vec3(positions_[shared.hinge.wings[1]]) - start};
        const auto [first, second] = std::minmax(
            spokes[0], spokes[1], [&](const Vec3& a, const Vec3& b) { return glm::dot(a, axis) < glm::dot(b, axis); });
        if (std::max(length_squared(first), length_squared(second - axis)) >
            maths::square(nearness) * length_squared(axis))
            return;

        const std::array<Vec3, 2> normals = normals_of(shared.hinge, positions_);
        const double cosine = cosine_between(normals);
        constexpr double least_cosine = -0.5;
        constexpr double level_cosine = 1 - 1e-7;
        if (cosine < least_cosine) return;
        for (std::size_t side = 0; side < 2; ++side) {
            const Vec3 own = normal_of(triangles_[shared.triangles[side]], positions_);
            Folds& folds = folds_[shared.triangles[side]];
            if (cosine < level_cosine)
                (glm::dot(own, spokes[1 - side]) < 0 ? folds.has_ridge : folds.has_valley) = true;
            if (cosine <= folds.cosine) continue;
            folds.cosine = static_cast<float>(cosine);
            folds.neighbour = normals[1 - side] / std::copysign(glm::length(own), glm::dot(own, normals[side]));
        }
    }

    std::span<const glm::vec3> positions_;
    std::span<const Triangle> triangles_;
    std::vector<Folds> folds_;
};

void mark_ends_on_lines(Features& features, std::size_t vertex_count) {
    std::vector<bool> on_line(vertex_count);
    for (const auto& [from, to] : features.edges) on_line[from] = on_line[to] = true;
    const auto mark = [&](Hinge& hinge) { hinge.meets_line = {on_line[hinge.edge[0]], on_line[hinge.edge[1]]}; };
    std::ranges::for_each(features.hinges, mark);
    std::ranges::for_each(features.twists, mark, &Twist::hinge);
}

} // namespace

double crease_cosine(double crease_angle_deg) {
    constexpr double rounding_deg = 0.05; // must not decide for a prism whose sides turn by just the crease angle
    return maths::sin_cos_deg(std::min(crease_angle_deg + rounding_deg, 180.0)).cos;
}

Features find_features(const Model& model, std::span<const Triangle> triangles, double crease_angle_deg) {
    const double sharp_cosine = crease_cosine(crease_angle_deg);
    const double very_sharp_cosine = crease_cosine(2.5 * crease_angle_deg);
    Features features;
    const std::vector<SharedEdge> shared_edges = find_shared_edges(model, triangles, features.edges);
    const TwistedQuads twisted(shared_edges, model.positions, triangles);
    std::vector<Crease> creases;
    for (const auto& [hinge, pair, is_diagonal] : shared_edges) {
        const std::array<Vec3, 2> normals = normals_of(hinge, model.positions);
        const std::array quads{twisted.quad_normal(pair[0], normals[0]), twisted.quad_normal(pair[1], normals[1])};
        const std::array<Vec3, 2> smooth{quads[0].value_or(normals[0]), quads[1].value_or(normals[1])};
        const double cosine = cosine_between(normals);
        const bool is_twist = quads[0] || quads[1];
        if (!is_diagonal && cosine < sharp_cosine && (!is_twist || cosine_between(smooth) < sharp_cosine))
            creases.push_back({hinge, cosine < very_sharp_cosine});
        else if (is_twist)
            features.twists.push_back({hinge, {unit_or(smooth[0], Vec3(0)), unit_or(smooth[1], Vec3(0))}});
        else if (cosine < flat_cosine && cosine > -1)
            features.hinges.push_back(hinge); // a bent polygon may turn from the eye along a diagonal
    }
    for (const Crease& crease : take_roughness(creases, model.positions)) features.hinges.push_back(crease.hinge);
    for (const Crease& crease : creases) features.edges.push_back(crease.hinge.edge);
    mark_ends_on_lines(features, model.positions.size());
    return features;
}

} // namespace diorama::wire
