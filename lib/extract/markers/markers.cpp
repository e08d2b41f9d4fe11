#include "extract/markers/markers.hpp"

#include "base/error.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::extract {
namespace {

std::string list_of(const std::vector<Vec2>& positions, const Placement& placement) {
    constexpr std::size_t most_listed = 6;
    std::string text;
    for (std::size_t index = 0; index < std::min(positions.size(), most_listed); ++index)
        text += fmt::format("{}({})", index > 0 ? ", " : "", placement.position_text(positions[index]));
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

std::optional<Vec2> lone_dot(const std::vector<Vec2>& centres, Hue hue, const Placement& placement) {
    if (centres.size() > 1 && hue == Hue::blue)
        throw MarkerConflict(
            Error(fmt::format("{} blue start markers, at {}", centres.size(), list_of(centres, placement)),
                  "keep one, or choose with --start X,Y"));
    if (centres.size() > 1)
        throw MarkerConflict(
            Error(fmt::format("{} red goal markers, at {}", centres.size(), list_of(centres, placement)),
                  "keep one, or none for a loop"));
    return centres.empty() ? std::nullopt : std::optional(centres.front());
}

} // namespace

Markers markers_of(Dots found, std::optional<Vec2> start, const Placement& placement) {
    std::vector<Dot>& dots = found.all;
    marker_limit.enforce(static_cast<double>(dots.size()), "use --mode trace if the dots are not markers");
    if (start) move_start(dots, *start);
    const std::optional<Vec2> blue = lone_dot(found.centres_of(Hue::blue), Hue::blue, placement);
    const std::optional<Vec2> red = lone_dot(found.centres_of(Hue::red), Hue::red, placement);
    if (!blue) {
        const std::vector<Vec2> green = found.centres_of(Hue::green);
        if (green.empty())
            throw MarkerConflict(
                Error::negative("no markers found", "dot the course in blue, green and red, or use --mode trace"));
        throw MarkerConflict(
            Error(fmt::format("no blue start marker, only green ones at {}", list_of(green, placement)),
                  "paint one blue, or choose with --start X,Y"));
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
        throw MarkerConflict(Error::negative(fmt::format("only one marker, at ({})", placement.position_text(*blue)),
                                             "add green waypoints, or use --mode trace"));
    return markers;
}

} // namespace diorama::extract
