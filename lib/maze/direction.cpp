#include "maze/direction.hpp"

#include "maze/ends/close_up.hpp"
#include "maze/ends/colored_signs.hpp"
#include "maze/ends/signed_ends.hpp"
#include "vision/threshold.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// What one sighting says of `end`. A lone letter may be a scrap of wall, and a colour that of a toy.
double hint_at(const End& end, const Sign& sign, const FloorPlan& plan, const Image& image) {
    constexpr int clear_chroma = 50;
    const Pixel centre = glm::round(sign.box.centre());
    const double corridor = plan.corridor.usual;
    const double gap = sign.gap_to(end.at) / corridor;
    const Vec2 size = sign.box.size();
    const bool is_long_word = sign.kind == EndKind::word && size.x > 1.5 * size.y;
    if (!plan.floor.contains(centre) || gap > (is_long_word ? 2 : 1) * near_opening) return 0;
    // A mark that belongs to an opening has the weight of both.
    const bool is_at_rim = end.kind == EndKind::opening || end.kind == EndKind::cap || end.kind == EndKind::arrow ||
                           end.weight > sure_weight;
    if (3 * gap > 1 && (!is_at_rim || plan.floor.test(centre))) return 0;
    const Color color = image.at(centre.x, centre.y);
    switch (sign.kind) {
    case EndKind::word: return sign.start_hint / (size.x < size.y ? 4 : 1);
    case EndKind::arrow:
        return is_at_rim && 8 * sign.radius_px() > corridor ? arrow_hint * sense_of(sign, end.at, plan) : 0;
    case EndKind::dot: return chroma(color) > clear_chroma ? hint_of(hue_of(color)) / 4 : 0;
    default: return 0;
    }
}

} // namespace

void direct(Answer& answer, const Image& image) {
    constexpr double most_by_chance = 2;
    if (!answer.has_route() || answer.ends->has_given() || !answer.has_signs) return;
    auto& [start, goal, weight] = *answer.ends;
    if (start.start_hint > 0 && goal.start_hint < 0) return;
    const FloorPlan& plan = *answer.plan;
    const auto vote_at = [&](const End& end) {
        double vote = 0;
        for (const Sign& sign : signs_round(end.at, image, {plan.corridor.usual, plan.wall_px}))
            vote += hint_at(end, sign, plan, image);
        return vote;
    };
    const double vote = vote_at(start) - vote_at(goal);
    if (-vote <= std::max(2 * (start.start_hint - goal.start_hint), most_by_chance)) return;
    std::swap(start, goal);
    std::ranges::reverse(answer.route.path);
    std::ranges::reverse(answer.route.guide);
}

} // namespace diorama::maze
