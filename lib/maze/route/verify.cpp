#include "maze/route/verify.hpp"

#include "base/maths.hpp"
#include "base/statistics.hpp"
#include "maze/route/stray_ink.hpp"
#include "vision/chord.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"

#include <algorithm>
#include <utility>

namespace diorama::maze {
namespace {

/// The share of some evenly spread pixels of the path for which `holds(pixel)`.
template <class Test>
double sampled_share(const Path& path, Test holds) {
    constexpr std::size_t most_samples = 100;
    Path samples;
    for (std::size_t index = 0; index < path.size(); index += path.size() / most_samples + 1)
        samples.push_back(path[index]);
    return share_of(samples, holds);
}

/// The answer, and the ways round the faint lines that it crosses, each with the strictness at which ink bars it.
Answers check_ink(Answer first, const Evidence& evidence) {
    constexpr std::size_t most_detours = 8;
    // Shadows, folds and watermarks are fainter than that.
    constexpr int strictness_of_a_wall = 1;
    if (evidence.reading.page.is_clean(first.route.guide)) return {std::move(first)};
    StrayInk stray(first, evidence);
    Answers answers{std::move(first)};
    while ((answers.back().barred_at = stray.first_bar(answers.back().route)) <= Page::most_strict &&
           answers.size() <= most_detours) {
        std::optional<Answer> other = stray.way_round(answers.back());
        if (!other) break;
        answers.push_back(std::move(*other));
    }
    const int cleanest = std::ranges::max(answers, {}, &Answer::barred_at).barred_at;
    std::erase_if(answers, [&](const Answer& answer) { return answer.barred_at < cleanest; });
    const bool is_grid = cleanest <= strictness_of_a_wall && stray.is_grid(cleanest + 1);
    const bool is_pale_wall =
        cleanest < Page::most_strict && evidence.reading.page.is_drawing() && stray.is_one_line(cleanest);
    for (Answer& answer : answers) {
        answer.doubt += 0.15 * (is_grid ? 2 : Page::most_strict + 1 - cleanest);
        if ((cleanest <= strictness_of_a_wall && !is_grid) || is_pale_wall)
            answer.flaw = "the only route crosses a line that may be a faint or thin wall";
    }
    return answers;
}

/// Colour on the route may be a wall that lightness does not show, and colour beside it a line that is no wall.
/// A reading in which the colour turns out to be a drawn route has made sense of it.
void check_colors(Answer& answer, const Evidence& evidence) {
    Bitmap strange = answer.plan->floor;
    strange |= answer.plan->walls;
    strange &= evidence.reading.strange;
    const auto all = static_cast<double>(strange.count());
    strange -= evidence.trails;
    answer.score += (all - static_cast<double>(strange.count())) / (all + 1);
    const auto is_strange = [&](Pixel at) { return strange.test(at); };
    const auto touches = [&](Pixel at) {
        return std::ranges::any_of(four_ways, [&](Pixel way) { return is_strange(at + way); });
    };
    // JPEG leaves a few specks of false colour along coloured walls.
    if (std::ranges::any_of(answer.route.guide, is_strange) || sampled_share(answer.route.path, touches) > 0.03)
        answer.doubt += 0.4;
}

/// A stroke that was painted over the walls cuts them into pieces, in a maze that otherwise has few.
void check_trails(Answer& answer, const Evidence& evidence) {
    constexpr int fewest_cut = 6;
    if (sampled_share(answer.route.guide, [&](Pixel at) { return evidence.trails.test(at); }) == 0) return;
    const Bitmap beside = dilated(evidence.trails, 1);
    int cut = 0;
    int others = 0;
    for (const Region& piece : find_regions(answer.plan->walls, Connectivity::eight))
        if (extent(piece) > answer.plan->corridor.usual / 2) ++(overlaps(piece, beside) ? cut : others);
    if (cut >= fewest_cut && cut > 3 * others) answer.flaw = "a drawn line hides the walls along the route";
}

/// Evening out the light takes broad walls for shade, and leaves only their edges. In the picture itself, the floor is
/// always paler than the wall beside it.
void check_floor(Answer& answer, const Reading& reading) {
    const Plan& plan = *answer.plan;
    const auto paleness = [&](Pixel at) {
        return lightness(reading.image.at(at.x, at.y)) * (reading.tone == WallTone::dark ? 1 : -1);
    };
    const auto is_like_wall = [&](Pixel at) {
        constexpr int grain = 4;
        const std::optional<Pixel> wall = nearest_set(plan.walls, at, plan.corridor.usual);
        if (!wall || reading.page.is_ink(at, 1)) return false;
        const Pixel deeper = *wall + glm::sign(*wall - at);
        return paleness(at) <= std::min(paleness(*wall), paleness(plan.walls.test(deeper) ? deeper : *wall)) + grain;
    };
    if (reading.page.has_shades() && sampled_share(answer.route.guide, is_like_wall) > 0.15)
        answer.flaw = "the only route runs inside a broad wall";
}

void check_widths(Answer& answer) {
    const Plan& plan = *answer.plan;
    const double corridor = plan.corridor.usual;
    const auto width_at = [&](Pixel at) { return shortest_chord(plan.floor, at, 4 * (corridor + 1)); };
    answer.doubt += 0.6 - answer.route.gap;
    answer.doubt += 2 * sampled_share(answer.route.guide, [&](Pixel at) { return width_at(at) < 0.6 * corridor - 1; });
    // Where the corridors vary, so may a true passage.
    if (answer.route.gap < (plan.corridor.narrow > 0.85 * corridor  ? narrowest_passage
                            : plan.corridor.narrow > 0.6 * corridor ? 0.2
                                                                    : 0.1))
        answer.flaw = "the only route squeezes through a gap far thinner than the corridors, likely a flaw in a wall";
    // If the whole floor is only a few corridors long, the page round a small maze was taken for a corridor.
    if ((corridor > 2 && plan.length_px < 6 * corridor) ||
        sampled_share(answer.route.guide, [&](Pixel at) { return width_at(at) > 3 * (corridor + 1); }) > 0.5)
        answer.flaw = "the only route runs through open space, likely round the outside of the maze";
}

/// With walls and floor mistaken for each other, or a frame taken for the outer wall, the way leads round the rim.
void check_rim(Answer& answer) {
    const Plan& plan = *answer.plan;
    const bool has_frame =
        plan.is_loose &&
        PixelBox{{0, 0}, Pixel(plan.floor.width(), plan.floor.height()) - 1}.surrounds(box_of(plan.floor));
    if (!has_frame && plan.length_px < 100 * plan.corridor.usual) return;
    const int reach = static_cast<int>(plan.corridor.usual + 1.5 * plan.wall_px) + 1;
    const auto is_on_rim = [&](Pixel at) {
        return std::ranges::any_of(four_ways, [&](Pixel way) { return plan.is_outside(at + reach * way); });
    };
    answer.doubt += (has_frame ? 8 : 4) * std::max(sampled_share(answer.route.guide, is_on_rim) - 0.5, 0.0);
}

/// A coloured mark amid the walls is there for a reason, and a reading that makes nothing of it is less likely.
void check_marks(Answer& answer, const Signs& signs) {
    constexpr int most_marks = 4;
    const auto marks = std::ranges::count(signs.list, EndKind::mark, &Sign::kind);
    if (marks == 0 || marks > most_marks || answer.candidates.empty()) return;
    const Plan& plan = *answer.plan;
    const PixelBox box = box_of(plan.walls);
    const bool joins_marks =
        answer.ends && answer.ends->start.kind == EndKind::mark && answer.ends->goal.kind == EndKind::mark;
    for (const Sign& sign : signs.list) {
        const auto is_at = [&](const End& end) { return sign.box.grown(plan.corridor.usual).contains(end.at); };
        if (sign.kind != EndKind::mark || !sign.headings.empty() ||
            !Box2{box.low, box.high}.contains(sign.box.centre()) || std::ranges::any_of(answer.candidates, is_at))
            continue;
        answer.score -= 1;
        if (joins_marks && nearest_set(plan.floor, sign.box.centre(), plan.corridor.usual))
            answer.flaw = "there are more marks than ends";
    }
}

/// How many walls the straight line between the ends meets.
int walls_between(const EndPair& ends, const Plan& plan) {
    const int steps = static_cast<int>(distance_between(ends.start.at, ends.goal.at)) + 1;
    int walls = 0;
    bool was_on_floor = true;
    for (int step = 0; step <= steps; ++step) {
        const bool is_on_floor =
            plan.floor.test(glm::round(glm::mix(Vec2(ends.start.at), Vec2(ends.goal.at), 1.0 * step / steps)));
        walls += std::exchange(was_on_floor, is_on_floor) && !is_on_floor ? 1 : 0;
    }
    return walls;
}

/// Nobody sets a maze whose ends are a few steps apart or in plain sight, but two letters of a word may pass for them.
void check_is_puzzle(Answer& answer) {
    const Plan& plan = *answer.plan;
    const EndPair& ends = *answer.ends;
    if (ends.start.kind == EndKind::given && ends.goal.kind == EndKind::given) return;
    const Vec2 size = box_of(plan.floor).size();
    const double side = std::max(size.x, size.y);
    const auto steps = static_cast<double>(answer.route.path.size());
    if (steps < std::min(6 * plan.corridor.usual, std::min(size.x, size.y)) || steps < side / 4)
        answer.flaw = "the two likeliest ends are only a few steps apart";
    if (steps < 0.6 * side && ends.goal.kind != EndKind::room) answer.doubt += 0.5;
    const Pixel span = glm::abs(ends.start.at - ends.goal.at);
    const bool is_small = plan.corridor.usual > 1 && plan.length_px < 90 * plan.corridor.usual;
    if (is_small && steps < 1.2 * (span.x + span.y) && walls_between(ends, plan) < 2)
        answer.flaw = "hardly a wall lies between the two likeliest ends";
}

} // namespace

bool looks_like_maze(const Plan& plan) {
    const double corridor = plan.corridor.usual;
    const double cells = plan.length_px / corridor;
    const Vec2 size = box_of(plan.floor).size();
    const bool is_large = corridor <= 1 || (cells > 12 && std::min(size.x, size.y) > 3 * corridor);
    const bool fills_picture = 50 * size.x * size.y > 1.0 * plan.floor.width() * plan.floor.height();
    // A few corridors prove little, so they must be more alike.
    const bool is_regular = plan.corridor.regularity >= (cells < 40 ? 0.6 : 0.5);
    return is_large && fills_picture && is_regular && plan.joined >= 0.4 && plan.wall_px <= 3.5 * corridor;
}

double doubt_of(const Plan& plan) {
    const double extra_openings = std::clamp(static_cast<double>(plan.openings.size()) - 2, 0.0, 6.0);
    return 3 * (1 - plan.joined) + 3 * (1 - plan.corridor.regularity) + 0.4 * extra_openings + (plan.is_loose ? 1 : 0);
}

double score_of(const Plan& plan) {
    constexpr double enough_cells = 60;
    const double corridor = plan.corridor.usual;
    const double area = plan.length_px * (corridor + std::min(plan.wall_px, corridor));
    const double plainness = maths::log(std::max(enough_cells * corridor / plan.length_px, 1.0));
    const double heaviness = maths::log(std::max(plan.wall_px / (1.3 * corridor), 1.0));
    return maths::log(area) - 0.7 * plainness - 1.5 * heaviness - doubt_of(plan);
}

Answers verified(Answer proposed, const Evidence& evidence) {
    check_marks(proposed, evidence.signs);
    Answers answers = proposed.has_route() ? check_ink(std::move(proposed), evidence) : Answers{std::move(proposed)};
    for (Answer& answer : answers) {
        if (answer.has_route()) {
            if (evidence.reading.has_colors()) check_colors(answer, evidence);
            if (evidence.reading.has_colors()) check_trails(answer, evidence);
            check_floor(answer, evidence.reading);
            check_widths(answer);
            check_rim(answer);
            check_is_puzzle(answer);
        }
        answer.score -= answer.doubt;
    }
    return answers;
}

} // namespace diorama::maze
