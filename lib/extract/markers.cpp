#include "extract/markers.hpp"

#include "base/error.hpp"
#include "base/text/number_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::extract {
namespace {

std::vector<Vec2> centres_of(const std::vector<Dot>& dots, Hue hue) {
    std::vector<Vec2> centres;
    for (const Dot& dot : dots)
        if (dot.hue == hue) centres.push_back(dot.centre);
    return centres;
}

std::string list_of(const std::vector<Vec2>& positions) {
    constexpr std::size_t most_listed = 6;
    std::string text;
    for (std::size_t index = 0; index < std::min(positions.size(), most_listed); ++index)
        text += fmt::format("{}({})", index > 0 ? ", " : "", position_text(positions[index]));
    if (positions.size() > most_listed) text += fmt::format(" and {} more", positions.size() - most_listed);
    return text;
}

void move_start(std::vector<Dot>& dots, Vec2 start) {
    Dot* nearest = nullptr;
    for (Dot& dot : dots) {
        if (dot.hue == Hue::blue) dot.hue = Hue::green;
        if (dot.hue == Hue::magenta) continue;
        if (!nearest || length_squared(dot.centre - start) < length_squared(nearest->centre - start)) nearest = &dot;
    }
    if (nearest) nearest->hue = Hue::blue;
}

} // namespace

bool has_waypoints(const std::vector<Dot>& dots) {
    const auto count = [&](Hue hue) { return std::ranges::count(dots, hue, &Dot::hue); };
    const auto clear_waypoints =
        std::ranges::count_if(dots, [](const Dot& dot) { return dot.hue == Hue::green && !dot.faint; });
    if (clear_waypoints > 0) return clear_waypoints > 1 || count(Hue::blue) > 0;
    // Faint dots are believed only in the numbers that a course would have.
    return count(Hue::green) > 1 && count(Hue::blue) == 1 && count(Hue::red) <= 1;
}

std::optional<Vec2> lone_dot(const std::vector<Dot>& dots, Hue hue) {
    const std::vector<Vec2> found = centres_of(dots, hue);
    if (found.size() > 1 && hue == Hue::blue)
        throw Error(fmt::format("{} blue start markers, at {}", found.size(), list_of(found)),
                    "keep one, or choose with --start X,Y");
    if (found.size() > 1)
        throw Error(fmt::format("{} red goal markers, at {}", found.size(), list_of(found)),
                    "keep one, or none for a loop");
    return found.empty() ? std::nullopt : std::optional(found.front());
}

Markers markers_of(std::vector<Dot> dots, std::optional<Vec2> start) {
    marker_limit.enforce(static_cast<double>(dots.size()), "use --mode trace if the dots are not markers");
    if (start) move_start(dots, *start);
    const std::optional<Vec2> blue = lone_dot(dots, Hue::blue);
    const std::optional<Vec2> red = lone_dot(dots, Hue::red);
    if (!blue) {
        const std::vector<Vec2> green = centres_of(dots, Hue::green);
        if (green.empty())
            throw Error::negative("no markers found", "dot the course in blue, green and red, or use --mode trace");
        throw Error(fmt::format("no blue start marker, only green ones at {}", list_of(green)),
                    "paint one blue, or choose with --start X,Y");
    }

    std::erase_if(dots, [](const Dot& dot) { return dot.hue == Hue::blue || dot.hue == Hue::red; });
    std::ranges::stable_sort(dots, {}, [](const Dot& dot) { return std::pair(dot.centre.y, dot.centre.x); });
    dots.insert(dots.begin(), {.hue = Hue::blue, .centre = *blue});
    if (red) dots.push_back({.hue = Hue::red, .centre = *red});
    Markers markers{.has_goal = red.has_value()};
    for (const Dot& dot : dots) {
        markers.points.push_back(dot.centre);
        markers.is_guide.push_back(dot.hue == Hue::magenta);
    }
    if (std::ranges::count(markers.is_guide, false) < 2)
        throw Error::negative(fmt::format("only one marker, at ({})", position_text(*blue)),
                              "add green waypoints, or use --mode trace");
    return markers;
}

std::string position_text(Vec2 at) {
    return number_text(at.x, 0) + "," + number_text(at.y, 0);
}

} // namespace diorama::extract
