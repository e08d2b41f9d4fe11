#include "maze/verify/whole_maze.hpp"

#include "maze/walls/outline.hpp"

#include <utility>

namespace diorama::maze {
namespace {

struct EdgeInk {
    int pieces = 0;
    int pixels = 0;
    int span = 0; ///< From the first piece to the last.
};

/// The walls on one edge of the picture: where the coordinate `axis` is `level`.
EdgeInk ink_on_edge(const Bitmap& walls, int axis, int level) {
    EdgeInk ink;
    Pixel at{0};
    at[axis] = level;
    int first = 0;
    for (bool was_wall = false; walls.contains(at); ++at[1 - axis]) {
        const bool is_new = !std::exchange(was_wall, walls.test(at));
        if (!was_wall) continue;
        if (ink.pieces == 0) first = at[1 - axis];
        ink = {ink.pieces + (is_new ? 1 : 0), ink.pixels + 1, at[1 - axis] - first};
    }
    return ink;
}

/// Whether the walls beside an opening run into the edge of the picture, across `axis`.
bool is_cut_off(const FloorPlan& plan, const Page& page, Pixel opening, int axis) {
    const Pixel size(plan.walls.width(), plan.walls.height());
    const int level = 2 * opening[axis] < size[axis] ? 0 : size[axis] - 1;
    const auto is_at_edge = [&](Pixel at) { return std::abs(at[axis] - level) <= plan.corridor.usual; };
    if (!is_at_edge(opening)) return false;
    const auto [pieces, inked, span] = ink_on_edge(page.ink(usual_ink), axis, level);
    const PixelBox box = box_of(plan.walls);
    if (3 * inked < span && 2 * span > box.size()[1 - axis]) return true;
    // A cut along a line of walls leaves most of it inked, but there is paper round the rest of the maze.
    const int far_margin = level == 0 ? size[axis] - 1 - box.high[axis] : box.low[axis];
    const auto openings = std::ranges::count_if(plan.openings, is_at_edge);
    const bool has_many_gaps = pieces - 1 > std::min<std::ptrdiff_t>(openings, 2) ||
                               (pieces > 1 && (plan.openings.size() > 2 || plan.joined < 0.8));
    return has_many_gaps && (3 * inked < size[1 - axis] || 2 * far_margin > plan.corridor.usual);
}

/// Whether the outer wall of a square maze goes on in the picture where that of the plan turns aside.
bool lacks_a_corner(const FloorPlan& plan, const Page& page) {
    const PixelBox floor = box_of(plan.floor);
    const int wall = static_cast<int>(plan.wall_px) + 1;
    const PixelBox box{glm::max(floor.low - wall, 0),
                       glm::min(floor.high + wall, Pixel(plan.floor.width(), plan.floor.height()) - 1)};
    const int depth = static_cast<int>(2 * plan.wall_px + plan.corridor.usual / 4) + 1;
    const int stride = std::max(static_cast<int>(plan.corridor.usual / 3), 1);
    int walled = 0;
    int left_out = 0;
    for (const int axis : {0, 1})
        for (const auto& [edge, inwards] : {std::pair(box.low[axis], 1), std::pair(box.high[axis], -1)})
            for (Pixel at = box.low; at[1 - axis] <= box.high[1 - axis]; at[1 - axis] += stride) {
                bool has_wall = false;
                bool has_ink = false;
                for (int step = 0; step < std::min(depth, box.size()[axis]) && !has_wall; ++step) {
                    at[axis] = edge + inwards * step;
                    has_wall = plan.walls.test(at);
                    has_ink = has_ink || (plan.is_outside(at) && page.is_ink(at, usual_ink));
                }
                (has_wall ? walled : left_out) += has_wall || has_ink ? stride : 0;
            }
    const int rim = 2 * (box.size().x + box.size().y);
    // Where neither has a wall, there are two openings, and the gaps that a pen leaves.
    const double most_open = 2.5 * plan.corridor.usual + left_out / 5.0 + rim / 20.0;
    if (left_out <= 2.5 * plan.corridor.usual || rim - walled - left_out >= most_open || 2 * walled <= rim)
        return false;
    // Dark ground all round the maze is no wall.
    return walled_share(page.ink(usual_ink), {box.low - depth, box.high + depth}) <= 0.7;
}

} // namespace

bool has_ragged_rim(const FloorPlan& plan) {
    constexpr int pieces_of_a_rim = 6; // one for each edge, and two openings
    if (2 * plan.wall_px < plan.corridor.usual) return false;
    int pieces = 0;
    for (const int axis : {0, 1})
        for (const int level : {0, (axis == 0 ? plan.walls.width() : plan.walls.height()) - 1})
            pieces += ink_on_edge(plan.walls, axis, level).pieces;
    return pieces > pieces_of_a_rim;
}

void check_outline(Answer& answer, const Page& page) {
    const FloorPlan& plan = *answer.plan;
    bool has_opening = false;
    for (const End& end : {answer.ends->start, answer.ends->goal}) {
        if (end.kind != EndKind::opening) continue;
        has_opening = true;
        if (is_cut_off(plan, page, end.at, 0) || is_cut_off(plan, page, end.at, 1))
            answer.obscure("the edge of the picture cuts off a part of the maze");
    }
    if (has_opening && 2 * plan.wall_px < plan.corridor.usual && lacks_a_corner(plan, page)) {
        answer.flaw = "a corner of the maze was not understood";
        answer.doubt += 2 * least_lead;
    }
}

} // namespace diorama::maze
