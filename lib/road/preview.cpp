#include "road/preview.hpp"

#include "draw/label_placer.hpp"
#include "draw/plot.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace diorama::road {
namespace {

constexpr Box2 plan_area{{0, 0}, {1400, 900}};
constexpr Box2 profile_area{{0, 900}, {1400, 1200}};
constexpr double lettering_size = 12;
constexpr double ring_radius = 13;

/// Numbers the rows of one plot, leaving out the dots and labels for which there is no room.
class RowMarker {
public:
    RowMarker(Figure& figure, const CourseInput& input) : figure_(figure), input_(input), labels_(figure) {}

    /// The label goes towards the unit vector `aside` in the figure, `clearance` pixels away.
    void mark(const Station& station, Vec2 at, Vec2 aside, double clearance = 0) {
        const std::size_t number = input_.lines.empty() ? station.row : input_.lines[station.row];
        const Color ink = station.height_given ? inks::red : inks::text;
        const bool is_crowded = glm::distance(at, std::exchange(last_row_, at)) < 2 * lettering_size;
        const bool is_milestone = number % 5 == 0 && glm::distance(at, last_label_) > 4 * lettering_size;
        const bool labelled =
            (!is_crowded || is_milestone) && try_label(std::to_string(number), at, aside, clearance, ink);
        if (!labelled && glm::distance(at, last_dot_) < 2 * dot_radius) return;
        last_dot_ = at;
        figure_.disc(at, labelled ? dot_radius : dot_radius / 2, {.fill = ink});
    }

private:
    static constexpr double dot_radius = 2.5;
    static constexpr Vec2 far_away{-1000, -1000};

    bool try_label(const std::string& words, Vec2 at, Vec2 aside, double clearance, Color ink) {
        if (!labels_.place(words, at, std::array{aside}, 2 * dot_radius + clearance,
                           {ink, lettering_size, Anchor::middle, colors::white}))
            return false;
        last_label_ = at;
        return true;
    }

    Figure& figure_;
    const CourseInput& input_;
    LabelPlacer labels_;
    Vec2 last_row_ = far_away;
    Vec2 last_dot_ = far_away;
    Vec2 last_label_ = far_away;
};

/// From the light part of the ramp, so that the marks stand out on it.
Color height_color(double height, const Box3& bounds) {
    const double share = bounds.size().z > 0 ? (height - bounds.low.z) / bounds.size().z : 0;
    return mix(inks::ramp(glm::mix(0.3, 1.0, share)), colors::white, 0.5);
}

double pixels_in_a_unit(const Plot& plot) {
    return plot.frame().size().x / plot.shown().size().x;
}

/// The road as quadrilaterals a few pixels long, the higher over the lower.
void draw_road(Figure& figure, const Plot& plot, const Spine& spine, const Box3& bounds) {
    struct Tile {
        std::vector<Vec2> corners; ///< Left behind, left ahead, right ahead, right behind.
        double height;
    };
    constexpr double shortest_px = 2;
    const Centerline& line = spine.line();
    const double shortest = std::max(shortest_px / pixels_in_a_unit(plot), line.length / 20'000);
    const auto edge = [&](const SectionFrame& placing, double span) {
        return plot.to_figure(placing.place({.span = span}));
    };
    std::vector<Tile> tiles;
    for (std::size_t from = 0, to = 1; to <= line.segments(); ++to) {
        if (to < line.segments() && line.stations[to].distance - line.stations[from].distance < shortest) continue;
        const SectionFrame behind = spine.section_frame(from);
        const SectionFrame ahead = spine.section_frame(to % line.size());
        tiles.push_back({{edge(behind, -1), edge(ahead, -1), edge(ahead, 1), edge(behind, 1)},
                         (behind.centre.z + ahead.centre.z) / 2});
        from = to;
    }
    std::ranges::stable_sort(tiles, {}, &Tile::height);
    for (const auto& [corners, height] : tiles) {
        const Color color = height_color(height, bounds);
        figure.polygon(corners, {.fill = color, .stroke = color});
        figure.line({corners[0], corners[1]}, inks::faint);
        figure.line({corners[2], corners[3]}, inks::faint);
    }
}

void draw_legend(Figure& figure, const Plot& plot) {
    Vec2 at{plot.frame().high.x, plot.frame().low.y - 8};
    for (const auto& [words, ink] : {std::pair{"repaired edge", inks::orange},
                                     {"overlap", inks::green},
                                     {"crossing", inks::purple},
                                     {"given height", inks::red},
                                     {"start", inks::blue}}) {
        figure.label(at, words, {ink, lettering_size, Anchor::end});
        at.x -= label_width(words, lettering_size) + 2 * lettering_size;
    }
}

void draw_plan(Figure& figure, const Plot& plot, const CourseInput& input, const Spine& spine) {
    const Centerline& line = spine.line();
    const auto forward = [&](std::size_t i) { return unit_or(Vec2(spine.ahead(i)) * Vec2{1, -1}, Vec2{1, 0}); };
    const std::vector<PlacedRepair>& repairs = spine.repairs();
    for (std::size_t i = 0; i < std::min(repairs.size(), most_listed); ++i)
        figure.disc(plot.to_figure(line.stations[repairs[i].station].position), ring_radius,
                    {.stroke = inks::orange, .width = 2});
    const Vec2 start = plot.to_figure(line.stations.front().position);
    figure.arrow(start, start + 3 * ring_radius * forward(0), inks::blue, 2.5);

    RowMarker rows(figure, input);
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Station& station = line.stations[i];
        if (!station.is_row) continue;
        const double outward = station.curvature > 0 ? 1 : -1;
        // A label stands beside a narrow road, and on a wide one.
        const double half_width = station.width() / 2 * pixels_in_a_unit(plot);
        rows.mark(station, plot.to_figure(station.position), outward * perpendicular(forward(i)),
                  half_width < 2 * lettering_size ? half_width : 0);
    }
    draw_legend(figure, plot);
}

Vec2 in_profile(const Station& station) {
    return {station.distance, station.position.z};
}

void draw_profile(Figure& figure, const Plot& plot, const CourseInput& input, const Centerline& line) {
    std::vector<Vec2> profile(line.size());
    std::ranges::transform(line.stations, profile.begin(), in_profile);
    if (line.closed) profile.emplace_back(line.length, profile.front().y);
    figure.line(plot.to_figure(profile), inks::green, 2);
    RowMarker rows(figure, input);
    for (const Station& station : line.stations)
        if (station.is_row) rows.mark(station, plot.to_figure(in_profile(station)), {0, -1});
}

} // namespace

Figure draw_preview(const CourseInput& input, const Model& model, const std::optional<RoadCrossing>& blocked) {
    const Spine& spine = model.spine();
    const Centerline& line = spine.line();
    Box3 bounds;
    for (const Station& station : line.stations) bounds.add(station.position);
    const double width = line.mean_width();
    const double headroom = bounds.size().z / 8; // for the labels

    Figure figure(static_cast<int>(profile_area.high.x), static_cast<int>(profile_area.high.y));
    const Plot plan(figure, plan_area, Box2{bounds.low, bounds.high}.grown(width),
                    {input.lines.empty() ? "Plan, with rows numbered from 0" : "Plan, with the file's line numbers",
                     "x", "y", true});
    const Plot profile(figure, profile_area, {{0, bounds.low.z}, {line.length, bounds.high.z + headroom}},
                       {"Height", "distance", "z"});
    draw_road(figure, plan, spine, bounds);

    const auto ring = [&](const RoadCrossing& crossing, double radius, const Paint& paint) {
        figure.disc(plan.to_figure(crossing[0].position), radius, paint);
        for (const Station& pass : crossing) figure.disc(profile.to_figure(in_profile(pass)), radius / 2, paint);
    };
    const std::vector<RoadCrossing> crossings = find_crossings(line, most_listed);
    for (std::size_t i = 0; i < std::min(crossings.size(), most_listed); ++i)
        ring(crossings[i], ring_radius, {.stroke = inks::purple, .width = 2});
    for (std::size_t i = 0; i < std::min(model.meetings().size(), most_listed); ++i)
        if (const auto& [kind, place] = model.meetings()[i]; kind != Meeting::Kind::level_crossing)
            ring(place, 1.5 * ring_radius, {.stroke = inks::green, .width = 2});
    draw_plan(figure, plan, input, spine);
    draw_profile(figure, profile, input, line);
    if (blocked) {
        ring(*blocked, 2 * ring_radius, {.stroke = inks::red, .width = 3});
        figure.label(plan.to_figure((*blocked)[0].position) + Vec2{0, -2.5 * ring_radius}, "no room for an overpass",
                     {inks::red, lettering_size, Anchor::middle, colors::white});
    }
    return figure;
}

} // namespace diorama::road
