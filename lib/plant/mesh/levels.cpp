#include "plant/mesh/levels.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace diorama::plant {
namespace {

/// The importance of a branch is about its length. The bark may stray this share of that of the least one that is kept.
constexpr double tolerance_per_length = 0.07;
/// Roots are seldom seen, and count as this much shorter than they are.
constexpr double root_importance = 0.5;
/// Branches compete with those that end in the same cube, of which this many span the plant.
constexpr double regions_across = 7;
/// The search for the best fit ends within this share of the budget.
constexpr double near_enough = 0.01;
/// The smallest branch adds this many triangles, with the rings round its opening.
constexpr std::size_t least_triangles_per_axis = 8;

/// The indices of `values`; equal ones stay in their order.
std::vector<std::size_t> largest_first(const std::vector<double>& values) {
    std::vector<std::size_t> ranking(values.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater{}, [&](std::size_t index) { return values[index]; });
    return ranking;
}

/// Long branches draw the outline, unless longer ones already end close by: so the short ones at the top of a fir
/// outlast the crowd at its foot. None counts for more than its parent.
std::vector<double> importances(const Skeleton& skeleton, const Axes& axes) {
    std::vector<double> importance;
    importance.reserve(axes.all.size());
    for (const Axis& axis : axes.all) importance.push_back(axis.length * (axis.is_root ? root_importance : 1));
    const double cell_m = extent_of(skeleton) / regions_across;
    std::map<std::array<double, 3>, int> ends_in_region;
    for (const std::size_t index : largest_first(importance)) {
        const Vec3 cell = glm::floor(skeleton.segments[axes.joints_of(axes.all[index]).back()].end / cell_m);
        importance[index] /= std::sqrt(++ends_in_region[{cell.x, cell.y, cell.z}]);
    }
    // A short stub that carries a long branch is as important as that branch.
    for (std::size_t index = importance.size(); index-- > 0;)
        if (const std::uint32_t parent = axes.all[index].parent; parent != Axis::none)
            importance[parent] = std::max(importance[parent], importance[index]);
    return importance;
}

/// A search for the finest detail that fits a budget.
class Fitting {
public:
    Fitting(const Skeleton& skeleton, const Axes& axes, std::size_t budget)
        : skeleton_(skeleton), axes_(axes), budget_(budget), best_{1, std::vector(axes.all.size(), false)} {}

    /// Bisects the details from 1 to `last`, which get ever finer. It stops once the best nearly spends the budget.
    template <class DetailOf>
    void search(std::size_t last, const DetailOf& detail_of) {
        const double enough = (1 - near_enough) * static_cast<double>(budget_);
        for (std::size_t fits = 0, too_fine = last + 1;
             too_fine - fits > 1 && static_cast<double>(triangles_) < enough;) {
            const std::size_t middle = std::midpoint(fits, too_fine);
            Detail detail = detail_of(middle);
            const std::size_t triangles = plan_bark(skeleton_, axes_, detail).size.triangles;
            (triangles <= budget_ ? fits : too_fine) = middle;
            if (triangles > budget_) continue;
            best_ = std::move(detail);
            triangles_ = triangles;
        }
    }

    [[nodiscard]] const Detail& best() const { return best_; }

private:
    const Skeleton& skeleton_;
    const Axes& axes_;
    std::size_t budget_;
    Detail best_;
    std::size_t triangles_ = 0;
};

} // namespace

Detail full_detail(const Skeleton& skeleton, const Axes& axes) {
    return {finest_tolerance * extent_of(skeleton), std::vector(axes.all.size(), true)};
}

Detail detail_within(const Skeleton& skeleton, const Axes& axes, std::size_t budget) {
    const std::vector<double> importance = importances(skeleton, axes);
    const std::vector<std::size_t> ranking = largest_first(importance);
    const double finest = finest_tolerance * extent_of(skeleton);
    Fitting fitting(skeleton, axes, budget);
    fitting.search(std::min(ranking.size(), budget / least_triangles_per_axis + 1), [&](std::size_t kept) {
        Detail detail{std::max(finest, tolerance_per_length * importance[ranking[kept - 1]]),
                      std::vector(ranking.size(), false)};
        for (std::size_t rank = 0; rank < kept; ++rank) detail.is_kept[ranking[rank]] = true;
        return detail;
    });

    // What is left refines the surface: nearly everything, where a curve is one long axis.
    constexpr std::size_t refinements = 64;
    const Detail coarse = fitting.best();
    fitting.search(coarse.tolerance > finest ? refinements : 0, [&](std::size_t step) {
        const double share = static_cast<double>(step) / refinements;
        return Detail{finest * maths::pow(coarse.tolerance / finest, 1 - share), coarse.is_kept};
    });
    return fitting.best();
}

} // namespace diorama::plant
