#include "maze/route/stray_ink.hpp"

#include "maze/walls/trails.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>

namespace diorama::maze {

StrayInk::StrayInk(const Answer& answer, const Evidence& evidence)
    : plan_(answer.plan), ends_(*answer.ends), page_(evidence.reading.page),
      excused_(plan_->floor.width(), plan_->floor.height()) {
    constexpr int fringe_px = 3;
    if (!evidence.reading.marks.empty()) excused_ |= evidence.reading.solid_marks;
    // Scraps of a faint wall may pass for a word or an arrow, so those are excused only at the ends.
    for (const Sign& sign : evidence.signs.list) {
        const Box2 nearby = sign.box.grown(2 * plan_->corridor.usual);
        const bool is_at_end = nearby.contains(ends_.start.at) || nearby.contains(ends_.goal.at);
        if (sign.kind == EndKind::dot || (sign.kind != EndKind::picture && is_at_end))
            excused_.fill(sign.box.low, sign.box.high, true);
    }
    excused_ = dilated(std::move(excused_), std::min(fringe_px, static_cast<int>(plan_->corridor.usual / 4)));
    if (evidence.reading.has_colors()) excused_ |= evidence.trails;
    for (const End& end : {ends_.start, ends_.goal}) {
        const int reach = static_cast<int>(std::max(1.6 * end.radius_px, 0.4 * plan_->corridor.usual)) + 1;
        excused_.fill(end.at - reach, end.at + reach, true);
    }
}

const Bitmap& StrayInk::at(int strictness) {
    std::optional<Bitmap>& ink = ink_[strictness];
    if (ink) return *ink;
    ink = page_.ink(strictness);
    *ink -= excused_;
    Bitmap lines = *ink;
    lines &= plan_->floor;
    lines -= dilated(plan_->walls, plan_->closing_radius(0.3) + 1);
    *ink -= find_trails(lines, *plan_, plan_->corridor.narrow);
    return *ink;
}

Bitmap StrayInk::band_round(const Route& route) const {
    return floor_along(route.guide, plan_->floor, static_cast<int>(0.8 * plan_->corridor.usual) + 1);
}

int StrayInk::first_bar(const Route& route) {
    const Bitmap band = band_round(route);
    const auto is_passable = [&](int strictness) {
        Bitmap floor = band;
        floor -= at(strictness);
        const int radius = plan_->closing_radius(std::min(route.gap, 0.2));
        return !path_off_walls(std::move(floor), at(strictness), radius, ends_).empty();
    };
    if (is_passable(Page::most_strict)) return Page::most_strict + 1;
    int strictness = 0;
    while (strictness < Page::most_strict && is_passable(strictness)) ++strictness;
    return strictness;
}

std::optional<Answer> StrayInk::way_round(const Answer& answer) {
    // Stains may block the true way too, so the second try takes only the ink along the route.
    for (const bool only_along_route : {false, true}) {
        Bitmap bars = at(answer.barred_at);
        bars &= only_along_route ? band_round(answer.route) : answer.plan->floor;
        Plan plan = *answer.plan;
        plan.walls |= bars;
        plan.floor -= bars;
        std::vector<Route> routes = propose_routes(plan, ends_);
        if (routes.empty() || routes.back().gap < std::min(answer.route.gap, 0.2)) continue;
        Answer other = answer;
        other.plan = std::make_shared<const Plan>(std::move(plan));
        other.route = std::move(routes.back());
        return other;
    }
    return {};
}

bool StrayInk::is_one_line(int strictness) {
    Bitmap lines = at(strictness);
    lines &= plan_->floor;
    lines -= dilated(plan_->walls, 2);
    const double walls = static_cast<double>(lines.count()) / (plan_->corridor.usual * plan_->wall_px);
    return plan_->corridor.usual > 10 && walls > 0.3 && walls < 3;
}

bool StrayInk::is_grid(int strictness) const {
    Bitmap floor = plan_->floor;
    floor -= page_.ink(strictness);
    std::size_t largest = 0;
    for (const Region& part : find_regions(floor, Connectivity::four)) largest = std::max(largest, part.area);
    return 5 * largest < floor.count();
}

} // namespace diorama::maze
