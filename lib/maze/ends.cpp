#include "maze/ends.hpp"

#include "maze/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace diorama::maze {
namespace {

using List = std::vector<End>;

/// In corridors: how far outside an opening an arrow or a click may lie and still mean it.
constexpr double doorstep = 4;

List operator+(List first, const List& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

List::iterator nearest_within(List& ends, Pixel point, double reach_px) {
    const auto gap = [&](const End& end) { return distance_between(end.at, point) - end.radius_px; };
    const auto nearest = std::ranges::min_element(ends, {}, gap);
    return nearest != ends.end() && gap(*nearest) <= reach_px ? nearest : ends.end();
}

bool is_outside(const Plan& plan, Pixel at) {
    return !plan.floor.test(at) && !plan.walls.test(at);
}

List openings_of(const Plan& plan, bool to_main_part) {
    List openings;
    for (const Opening& opening : plan.openings)
        if ((opening.share == 1) == to_main_part) openings.push_back({opening.at, EndKind::opening});
    return openings;
}

/// The landmarks that are cheap to find, each place once.
struct Signs {
    List marks;
    List openings;
};

/// A mark on the doorstep tells which end the opening is, and one just within stands for it.
Signs read_signs(const Plan& plan, const std::vector<ColorMark>& color_marks) {
    Signs signs{.openings = openings_of(plan, true)};
    const bool has_two_openings = signs.openings.size() == 2;
    List inner_marks;
    for (const End& mark : gather_marks(color_marks, plan)) {
        if (!is_outside(plan, mark.at)) {
            inner_marks.push_back(mark);
        } else if (const auto door =
                       nearest_within(signs.openings, mark.at, doorstep * plan.corridor_px + mark.radius_px);
                   door != signs.openings.end()) {
            door->role = mark.role;
        }
    }
    // Between two openings, a colour that cannot be reached from them is part of a picture.
    if (has_two_openings && !inner_marks.empty()) {
        const Bitmap reached = reach(plan.floor, signs.openings.front().at);
        std::erase_if(inner_marks, [&](const End& mark) { return !nearest_set(reached, mark.at, plan.wall_px); });
    }
    // A stain is no rival to a real mark, nor to a pair of openings.
    double least_radius = has_two_openings ? plan.corridor_px / 7 : 0;
    for (const End& mark : inner_marks) least_radius = std::max(least_radius, mark.radius_px / 4);
    for (const End& mark : inner_marks)
        if (mark.radius_px >= least_radius) signs.marks.push_back(mark);
    if (signs.marks.size() > 2) return signs;
    for (const End& mark : signs.marks)
        if (const auto door = nearest_within(signs.openings, mark.at, 1.5 * plan.corridor_px + mark.radius_px);
            door != signs.openings.end())
            signs.openings.erase(door);
    return signs;
}

void drop_taken(List& ends, const List& taken, double reach_px) {
    for (const End& end : taken)
        if (const auto same = nearest_within(ends, end.at, reach_px); same != ends.end()) ends.erase(same);
}

/// Of too many landmarks, the one mark in the colour of each end that is wanted; else the openings, if the marks are
/// so many that they are ornament.
List narrow_down(const Signs& signs, const List& given) {
    List picked;
    for (const Role role : {Role::start, Role::goal})
        if (std::ranges::count(given, role, &End::role) == 0 && std::ranges::count(signs.marks, role, &End::role) == 1)
            picked.push_back(*std::ranges::find(signs.marks, role, &End::role));
    if (signs.marks.size() > 2 && signs.openings.size() + given.size() == 2) return signs.openings;
    return picked.size() + given.size() == 2 ? picked : signs.marks + signs.openings;
}

/// Weaker kinds of landmark are asked only while ends are missing. The result may have too few, or too many.
List find_missing(const Plan& plan, const std::vector<ColorMark>& marks, const List& given, List& candidates) {
    const std::size_t wanted = 2 - given.size();
    Signs signs = read_signs(plan, marks);
    List found = signs.marks + signs.openings;
    candidates = found;
    drop_taken(found, given, doorstep * plan.corridor_px);
    if (found.size() > wanted) {
        signs = {};
        for (const End& end : found) (end.kind == EndKind::mark ? signs.marks : signs.openings).push_back(end);
        return narrow_down(signs, given);
    }
    const auto consider = [&](List more) {
        candidates = candidates + more;
        drop_taken(more, given + found, plan.corridor_px);
        found = found + more;
    };
    // An opening that leads nowhere is the sign of a blocked maze, for which no other goal may be invented.
    if (found.size() < wanted) consider(openings_of(plan, false));
    if (found.size() < wanted) consider(find_dots(plan));
    // A room is a goal, so it is no partner for a red mark.
    const bool has_goal = found.size() == 1 && found[0].kind == EndKind::mark && found[0].role == Role::goal;
    if (found.size() + 1 == wanted && !has_goal)
        if (const std::optional<End> room = find_room(plan)) consider({*room});
    return found;
}

/// The place on the floor that `end` means. It is never far: a guess would be worse than no answer.
std::optional<Pixel> place_on_floor(Plan& plan, const End& end) {
    if (end.kind == EndKind::opening) return end.at;
    if (end.kind != EndKind::room) {
        List dots = find_dots(plan);
        if (const auto dot = nearest_within(dots, end.at, 0); dot != dots.end()) clear_dot(plan, *dot);
    }
    const double nearby = std::max({0.6 * plan.corridor_px, plan.wall_px, end.radius_px}) + 0.5;
    if (!is_outside(plan, end.at) || plan.openings.empty()) return nearest_set(plan.floor, end.at, nearby);
    // From outside, the nearest floor may lie behind the wall.
    List openings = openings_of(plan, true) + openings_of(plan, false);
    const double picture_px = std::max(plan.floor.width(), plan.floor.height());
    const auto door = nearest_within(openings, end.at, std::min(doorstep * plan.corridor_px, picture_px / 5));
    return door != openings.end() ? door->at : nearest_set(plan.floor, end.at, std::min(plan.wall_px, 3.0));
}

std::string describe_count(std::size_t found, std::size_t given) {
    if (found + given > 2) return fmt::format("{} places could be an end", found);
    if (found + given == 1) return "only one end was found: no second opening, mark, dot or room";
    return "no ends were found: no openings, coloured marks or dots";
}

} // namespace

Ends choose_ends(Plan& plan, const std::vector<ColorMark>& marks, const GivenEnds& given) {
    List pair;
    if (given.start) pair.push_back({*given.start, EndKind::given, Role::start});
    if (given.goal) pair.push_back({*given.goal, EndKind::given, Role::goal});
    Ends ends;
    if (pair.size() < 2) {
        List found = find_missing(plan, marks, pair, ends.candidates);
        if (found.size() + pair.size() != 2) {
            ends.problem = describe_count(found.size(), pair.size());
            return ends;
        }
        if (found.size() == 1) found.front().role = Role::either;
        pair = pair + found;
    }
    std::ranges::sort(pair, {}, [](const End& end) { return std::tuple(end.role, end.at.x + end.at.y, end.at.y); });
    for (End& end : pair) {
        if (const std::optional<Pixel> place = place_on_floor(plan, end)) {
            end.at = *place;
        } else {
            ends.problem = fmt::format("the end at {},{} is not in or beside a corridor", end.at.x, end.at.y);
        }
    }
    if (ends.problem.empty() && pair.front().at == pair.back().at && given.start != given.goal)
        ends.problem = "both ends lead to the same place";
    ends.start = pair.front();
    ends.goal = pair.back();
    return ends;
}

} // namespace diorama::maze
