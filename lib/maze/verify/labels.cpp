#include "maze/verify/labels.hpp"

#include "maze/ends/rooms.hpp"
#include "vision/flood.hpp"

#include <algorithm>

namespace diorama::maze {

Bitmap find_blanks(const Answer& answer, const Signs& signs) {
    const FloorPlan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const int radius = static_cast<int>(0.62 * plan.corridor.wide + plan.wall_px / 2) + 1;
    Bitmap blanks = opened(floor_without_figures(plan), radius);
    for (const Sign& sign : signs) {
        const Vec2 size = sign.box.size();
        const bool is_print = size.y > 1.2 * plan.wall_px + 1 && size.y < 0.9 * corridor;
        const bool is_label =
            sign.kind == EndKind::word || (size.x > 1.5 * corridor && (sign.kind != EndKind::picture || is_print));
        // Of small print, only a letter or two may have been found.
        const Vec2 margin((sign.kind == EndKind::word ? 2 : 0.5) * corridor, corridor / 2);
        if (is_label && !plan.is_outside(sign.box.centre()))
            blanks.fill(sign.box.low - margin, sign.box.high + margin, true);
    }
    for (const End& end : {answer.ends->start, answer.ends->goal})
        if (const std::optional<Pixel> at = nearest_set(blanks, end.at, corridor)) blanks -= reach(blanks, *at);
    return blanks;
}

bool passes_print(const Answer& answer, const Page& page) {
    const std::size_t fewest_strokes = page.is_drawing() ? 6 : 9; // grain breaks up a thin line
    const FloorPlan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const Bitmap ink = page.ink(page.is_drawing() ? pale_ink : usual_ink);
    const Bitmap near_ink = dilated(ink, 1);
    const PixelBox maze = box_of(plan.floor);
    Box2 print;
    std::vector<int> strokes;
    for (int y = maze.low.y; y < maze.high.y; y += static_cast<int>(corridor / 20) + 1) {
        strokes.clear();
        ink.for_each_run(y, maze.low.x, maze.high.x, [&](int begin, int end) {
            // The grains of a level pencil line have no height.
            const Pixel middle((begin + end) / 2, y);
            if (near_ink.test(middle + Pixel(0, 3)) || near_ink.test(middle - Pixel(0, 3))) strokes.push_back(begin);
        });
        for (std::size_t last = fewest_strokes - 1; last < strokes.size(); ++last) {
            const Box2 row{{strokes[last + 1 - fewest_strokes], y}, {strokes[last], y}};
            if (row.size().x < 1.6 * corridor && !plan.is_outside(row.centre())) print.add(row);
        }
    }
    // What is all over the maze is a pattern, and what has no height is a dashed line.
    if (print.empty() || print.size().x < 1.5 * corridor || print.size().y > 1.5 * corridor ||
        print.size().y < std::max(corridor / 10, 2.0))
        return false;
    print = print.grown(1.2 * corridor);
    // A label is longer than its text.
    const Box2 patch{print.low - Vec2(corridor, 0), print.high + Vec2(corridor, 0)};
    const auto is_beside = [&](Pixel at) { return print.contains(at); };
    return !is_beside(answer.ends->start.at) && !is_beside(answer.ends->goal.at) &&
           std::ranges::any_of(answer.route.guide, [&](Pixel at) { return patch.contains(at); });
}

} // namespace diorama::maze
