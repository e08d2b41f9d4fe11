#include "maze/verify/plan_score.hpp"

#include "base/maths.hpp"
#include "maze/verify/whole_maze.hpp"

#include <algorithm>

namespace diorama::maze {

bool looks_like_maze(const FloorPlan& plan) {
    constexpr double thickest_wall = 3.5; // in corridors
    const double corridor = plan.corridor.usual;
    const Vec2 size = box_of(plan.floor).size();
    const bool is_large =
        corridor <= 1 || (plan.cells() > fewest_maze_cells && std::min(size.x, size.y) > 3 * corridor);
    const bool has_few = plan.cells() < few_cells;
    const double regularity = plan.lacks_outer_wall ? (has_few ? 0.85 : 0.6) : (has_few ? 0.6 : least_regularity);
    return is_large && plan.corridor.regularity >= regularity &&
           plan.joined >= (has_few && plan.openings.size() > 2 ? 0.8 : 0.4) && plan.wall_px <= thickest_wall * corridor;
}

double doubt_of(const FloorPlan& plan) {
    constexpr double for_disorder = 3;
    constexpr double for_an_opening = 0.4;
    const double extra_openings = std::clamp(static_cast<double>(plan.openings.size()) - 2, 0.0, 6.0);
    const double for_rim = plan.lacks_outer_wall ? 1 : (plan.has_broken_rim() ? 2 : 0) + (has_ragged_rim(plan) ? 2 : 0);
    return for_disorder * (2 - plan.joined - plan.corridor.regularity) + for_an_opening * extra_openings + for_rim;
}

double score_of(const FloorPlan& plan) {
    constexpr double enough_cells = 60;
    constexpr double usual_thickest_wall = 1.3; // in corridors
    const double corridor = plan.corridor.usual;
    const double area = plan.length_px * (corridor + std::min(plan.wall_px, corridor));
    const double for_few_cells = 0.7 * maths::log(std::max(enough_cells / plan.cells(), 1.0));
    const double for_thick_walls = 1.5 * maths::log(std::max(plan.wall_px / (usual_thickest_wall * corridor), 1.0));
    return maths::log(area) - for_few_cells - for_thick_walls - (plan.has_two_pens ? 0.5 : 0) - doubt_of(plan);
}

} // namespace diorama::maze
