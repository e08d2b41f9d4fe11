#include "maze/preview.hpp"

#include "maze/centering.hpp"
#include "maze/picture.hpp"

#include <fmt/format.h>

namespace diorama::maze {
namespace {

constexpr Color outside_color{200, 204, 212};
constexpr Color candidate_color{20, 100, 255};
constexpr Color route_color{230, 0, 160};
constexpr Color doubted_color{255, 140, 0};

Image map_of(const Solution& solution, int zoom) {
    const Plan& plan = solution.plan;
    const auto reached_from = [&](const std::optional<End>& end) {
        return end && solution.verdict == Verdict::no_route ? reach(plan.floor, end->at)
                                                            : Bitmap(0, plan.floor.height());
    };
    const Bitmap from_goal = reached_from(solution.ends.goal);
    const Bitmap from_start = reached_from(solution.ends.start);
    constexpr double pale = 0.3;
    return layered_picture(outside_color,
                           {{plan.floor, colors::white},
                            {from_goal, mix(colors::white, goal_color, pale)},
                            {from_start, mix(colors::white, start_color, pale)},
                            {plan.walls, colors::black}},
                           zoom);
}

void ring_and_label(Figure& figure, const End& end, int zoom, Color color) {
    const double size = std::max(std::max(figure.size().x, figure.size().y) / 55, 11.0);
    const Vec2 centre = (Vec2(end.at) + 0.5) * static_cast<double>(zoom);
    figure.disc(centre, size * 0.6, {.stroke = color, .width = size / 5});
    // The label lies on the side that faces the middle, so that it stays in the picture.
    const bool on_left = centre.x < figure.size().x / 2;
    const Vec2 offset(on_left ? 0.8 : -0.8, centre.y < figure.size().y / 2 ? 1.2 : -0.5);
    figure.label(
        centre + offset * size, fmt::format("{} {},{}", name_of(end.kind), end.at.x, end.at.y),
        {.color = color, .size = size, .anchor = on_left ? Anchor::start : Anchor::end, .halo = colors::white});
}

} // namespace

Figure preview(const Solution& solution) {
    const int zoom = comfortable_zoom(solution.plan.floor);
    Figure figure(map_of(solution, zoom));
    std::vector<Vec2> line = exact_line(solution.path);
    for (Vec2& point : line) point = (point + 0.5) * static_cast<double>(zoom);
    const double width = std::max(std::max(figure.size().x, figure.size().y) / 400, 1.5);
    if (!line.empty())
        figure.line(std::move(line), solution.verdict == Verdict::solved ? route_color : doubted_color, width);

    const Ends& ends = solution.ends;
    const auto is_at = [](const std::optional<End>& end, const End& other) { return end && end->at == other.at; };
    for (const End& candidate : ends.candidates)
        if (!is_at(ends.start, candidate) && !is_at(ends.goal, candidate))
            ring_and_label(figure, candidate, zoom, candidate_color);
    if (ends.start) ring_and_label(figure, *ends.start, zoom, start_color);
    if (ends.goal) ring_and_label(figure, *ends.goal, zoom, goal_color);
    return figure;
}

} // namespace diorama::maze
