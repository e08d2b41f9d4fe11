#include "plant/mesh/model.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"
#include "plant/mesh/bark.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace diorama::plant {
namespace {

/// In full detail the surface strays this share of the plant's extent: a pixel on a screen 2500 wide.
constexpr double finest_tolerance = 4e-4;
/// Under a budget it strays this share of the importance, a length, of the last branch that was kept.
constexpr double tolerance_per_length = 0.07;
/// Roots are seldom seen, and count as this much shorter than they are.
constexpr double root_importance = 0.5;
/// Branches compete with those that end in the same cube, of which this many span the plant.
constexpr double regions_across = 7;
/// The leaves' share of a budget that is too small for everything.
constexpr double leaf_share = 0.55;
/// The search for the best fit ends within this share of the budget.
constexpr double near_enough = 0.01;
/// The smallest branch has a collar of seven triangles and a point of three.
constexpr std::size_t least_triangles_per_axis = 10;

constexpr std::size_t triangles_per_leaf = 2;
constexpr std::uint32_t corners_per_leaf = 4;
constexpr std::size_t leaves_per_piece = 1024;

/// The indices of `values`; equal ones stay in their order.
std::vector<std::size_t> largest_first(const std::vector<double>& values) {
    std::vector<std::size_t> ranking(values.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater{}, [&](std::size_t index) { return values[index]; });
    return ranking;
}

/// The levels of detail of the bark: level n keeps the n most important axes.
class Levels {
public:
    explicit Levels(const Skeleton& skeleton)
        : skeleton_(skeleton), axes_(axes_of(skeleton)), extent_(extent_of(skeleton)) {}

    [[nodiscard]] Mesh full() const {
        return build_bark(skeleton_, axes_, {finest_tolerance * extent_, std::vector(axes_.all.size(), true)});
    }

    [[nodiscard]] Mesh within(std::size_t budget) const {
        const std::vector<double> importance = importances();
        const std::vector<std::size_t> ranking = largest_first(importance);

        const double finest = finest_tolerance * extent_;
        const auto detail_of = [&](std::size_t kept) {
            Detail detail{std::max(finest, tolerance_per_length * importance[ranking[kept - 1]]),
                          std::vector(ranking.size(), false)};
            for (std::size_t rank = 0; rank < kept; ++rank) detail.is_kept[ranking[rank]] = true;
            return detail;
        };
        Mesh best;
        const std::size_t kept =
            last_that_fits(std::min(ranking.size(), budget / least_triangles_per_axis + 1), detail_of, budget, best);
        if (kept == 0) return best;

        // What is left refines the surface: nearly everything, where a curve is one long axis.
        constexpr std::size_t refinements = 64;
        const Detail coarse = detail_of(kept);
        const auto refined = [&](std::size_t step) {
            const double share = static_cast<double>(step) / refinements;
            return Detail{finest * maths::pow(coarse.tolerance / finest, 1 - share), coarse.is_kept};
        };
        if (coarse.tolerance > finest) last_that_fits(refinements, refined, budget, best);
        return best;
    }

private:
    /// Bisects the details from 1 to `last`, which get ever finer, and leaves the mesh of the one it returns in `best`.
    /// 0 if none was found to fit, or `best` nearly spends the budget already.
    template <class DetailOf>
    std::size_t last_that_fits(std::size_t last, const DetailOf& detail_of, std::size_t budget, Mesh& best) const {
        const double enough = (1 - near_enough) * static_cast<double>(budget);
        std::size_t fits = 0;
        for (std::size_t too_fine = last + 1;
             too_fine - fits > 1 && static_cast<double>(best.triangles.size()) < enough;) {
            const std::size_t middle = std::midpoint(fits, too_fine);
            Mesh mesh = build_bark(skeleton_, axes_, detail_of(middle));
            (mesh.triangles.size() <= budget ? fits : too_fine) = middle;
            if (fits == middle) best = std::move(mesh);
        }
        return fits;
    }

    /// Long branches draw the outline, unless longer ones already end close by: so the short ones at the top of a fir
    /// outlast the crowd at its foot. None counts for more than its parent.
    [[nodiscard]] std::vector<double> importances() const {
        std::vector<double> importance;
        importance.reserve(axes_.all.size());
        for (const Axis& axis : axes_.all) importance.push_back(axis.length * (axis.is_root ? root_importance : 1));
        const double cell_m = extent_ / regions_across;
        std::map<std::array<double, 3>, int> ends_in_region;
        for (const std::size_t index : largest_first(importance)) {
            const Vec3 cell = glm::floor(skeleton_.segments[axes_.joints_of(axes_.all[index]).back()].end / cell_m);
            importance[index] /= std::sqrt(++ends_in_region[{cell.x, cell.y, cell.z}]);
        }
        // A short stub that carries a long branch is as important as that branch.
        for (std::size_t index = importance.size(); index-- > 0;)
            if (const std::uint32_t parent = axes_.all[index].parent; parent != Axis::none)
                importance[parent] = std::max(importance[parent], importance[index]);
        return importance;
    }

    const Skeleton& skeleton_;
    Axes axes_;
    double extent_;
};

/// An even sample of the leaves, enlarged so that the crown stays about as dense.
std::vector<Leaf> fewer_leaves(const std::vector<Leaf>& leaves, std::size_t count, double largest) {
    if (count >= leaves.size()) return leaves;
    std::vector<Leaf> kept;
    Random random(0);
    const double growth =
        std::sqrt(static_cast<double>(leaves.size()) / static_cast<double>(std::max<std::size_t>(count, 1)));
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t first = index * leaves.size() / count;
        const std::size_t end = (index + 1) * leaves.size() / count;
        Leaf leaf = leaves[first + random.below(static_cast<std::uint32_t>(end - first))];
        const double longer = std::max(1.0, std::min(growth, largest / glm::length(leaf.along)));
        leaf.stalk -= leaf.along * ((longer - 1) / 2);
        leaf.along *= longer;
        leaf.across *=
            std::max(1.0, std::min(growth * growth / longer, glm::length(leaf.along) / 2 / glm::length(leaf.across)));
        kept.push_back(leaf);
    }
    return kept;
}

Vec3 leaf_corner(const Leaf& leaf, std::uint32_t corner) {
    constexpr double fold = 0.3;
    if (corner % 2 == 0) return corner == 0 ? leaf.stalk : leaf.stalk + leaf.along;
    const Vec3 lift = glm::cross(leaf.across, glm::normalize(leaf.along)) * fold;
    return leaf.stalk + leaf.along / 2.0 + lift + (corner == 1 ? leaf.across : -leaf.across);
}

Mesh leaf_piece(const std::vector<Leaf>& leaves, std::size_t piece) {
    Mesh mesh;
    if (piece == 0) mesh = {.parts = {part_named("leaves")}, .uvs = {{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}}};
    const std::size_t end = std::min(leaves.size(), (piece + 1) * leaves_per_piece);
    for (auto index = static_cast<std::uint32_t>(piece * leaves_per_piece); index < end; ++index) {
        const Leaf& leaf = leaves[index];
        for (std::uint32_t corner = 0; corner < corners_per_leaf; ++corner)
            mesh.positions.push_back(leaf_corner(leaf, corner));
        mesh.normals.push_back(glm::normalize(glm::cross(leaf.across, leaf.along)));
        for (const Triangle& half : {Triangle{0, 1, 2}, Triangle{0, 2, 3}}) {
            const std::uint32_t first = corners_per_leaf * index;
            mesh.triangles.push_back({first + half[0], first + half[1], first + half[2]});
            mesh.uv_triangles.push_back(half);
            mesh.normal_triangles.push_back({index, index, index});
        }
    }
    return mesh;
}

} // namespace

std::size_t Model::triangle_count() const {
    return wood.triangles.size() + triangles_per_leaf * leaves.size();
}

Model build_model(const Skeleton& skeleton, std::optional<std::size_t> most_triangles) {
    const Levels levels(skeleton);
    if (!most_triangles) return {levels.full(), skeleton.leaves};
    const auto for_leaves = static_cast<std::size_t>(leaf_share * static_cast<double>(*most_triangles));
    Mesh wood = levels.within(*most_triangles - std::min(for_leaves, triangles_per_leaf * skeleton.leaves.size()));
    const std::size_t leaf_count = (*most_triangles - wood.triangles.size()) / triangles_per_leaf;
    constexpr double largest_leaf = 0.2; // of the height
    return {std::move(wood), fewer_leaves(skeleton.leaves, leaf_count, largest_leaf * height_of(skeleton))};
}

MeshStream leaf_surfaces(const std::vector<Leaf>& leaves) {
    return {.piece_count = (leaves.size() + leaves_per_piece - 1) / leaves_per_piece,
            .triangle_count = triangles_per_leaf * leaves.size(),
            .has_normals = true,
            .has_uvs = true,
            .piece = [&leaves](std::size_t piece) { return leaf_piece(leaves, piece); },
            .position =
                [&leaves](std::uint32_t index) {
                    return leaf_corner(leaves[index / corners_per_leaf], index % corners_per_leaf);
                }};
}

} // namespace diorama::plant
