#include "envsim/output/plan.hpp"

#include "draw/plot.hpp"
#include "envsim/models/radio.hpp"

#include <fmt/format.h>

namespace diorama::envsim {
namespace {

// In pixels.
constexpr double legend_height = 50;
constexpr double shade_cell = 4;
constexpr double arrow_cell = 42;
constexpr double smallest_outline = 6;
constexpr double sample_width = 16;

constexpr int shade_count = 32;
constexpr Paint area_paint{.stroke = inks::blue.with_alpha(110), .width = 0.8};
constexpr Color low_wall_ink{105, 110, 120};
constexpr Color arrow_ink{40, 44, 52, 170};
constexpr Color track_ink{200, 20, 120};

/// Paled, so that lines stand out on every part of it.
Color shade(double share) {
    return mix(inks::ramp(share), colors::white, 0.5);
}

Box2 from_above(const Box3& box) {
    return {Vec2(box.low), Vec2(box.high)};
}

double median_height(std::vector<Vec3> path) {
    if (path.empty()) return 0;
    const auto middle = path.begin() + std::ssize(path) / 2;
    std::ranges::nth_element(path, middle, {}, [](const Vec3& point) { return point.z; });
    return middle->z;
}

/// The whole scene, unless that would shrink the track to a speck.
Box2 view_of(const Environment& environment, const std::vector<Vec3>& path) {
    constexpr double largest_zoom_out = 5;
    constexpr double least_margin_m = 2;
    const Box2 track = path.empty() ? Box2{} : from_above(bounds_of(path));
    Box2 all = from_above(environment.site().areas.ids.empty() ? environment.boundaries().bounds()
                                                               : environment.areas().bounds());
    for (const Transmitter& transmitter : environment.site().radio.transmitters) all.add(Vec2(transmitter.position));
    all.add(track);
    const double track_size = path.empty() ? 0 : glm::length(track.size());
    const double largest = track_size > 0 ? largest_zoom_out * track_size : farthest_m;
    if (path.empty() || glm::length(all.size()) <= largest) return all;
    return track.grown(std::max(track_size / 4, least_margin_m));
}

class Plan {
public:
    Plan(Figure& figure, const Box2& area, const Environment& environment, const std::vector<Vec3>& path)
        : figure_(figure), environment_(environment), site_(environment.site()), columns_(site_, {}),
          shaded_(columns_.has(slot::dbm_value) ? slot::dbm_value : slot::wind_speed), height_m_(median_height(path)),
          plot_(figure, {area.low, area.high - Vec2(0, legend_height)}, view_of(environment, path),
                {.title = fmt::format("From above, at z = {} m", number_text(height_m_, 1)),
                 .x_label = "x, north (m)",
                 .y_label = "y, west (m)",
                 .equal_scales = true}),
          legend_at_(plot_.frame().low.x, area.high.y - legend_height + 14) {}

    void draw_shading() {
        const Grid grid = sample(shade_cell);
        std::vector<double> values(grid.table[shaded_].begin(), grid.table[shaded_].end());
        for (std::size_t i = 0; i < values.size() && shaded_ == slot::wind_speed; ++i)
            if (index_in(grid.table[slot::area][i]) == none) values[i] = missing;
        const auto [low, high] = range_of(values);
        if (low > high) return;
        const auto level_of = [&, low = low, high = high](double value) {
            if (std::isnan(value)) return -1;
            return high > low ? static_cast<int>(std::clamp((value - low) / (high - low), 0.0, 1.0) * shade_count)
                              : shade_count / 2;
        };
        // Equal neighbours share a rectangle, which keeps an SVG small.
        for (std::size_t begin = 0, end = 1; begin < values.size(); begin = end++) {
            const int level = level_of(values[begin]);
            while (end % grid.columns != 0 && level_of(values[end]) == level) ++end;
            const Box2 cells = Box2{grid.centres[begin], grid.centres[end - 1]}.grown(shade_cell / 2);
            if (level >= 0)
                figure_.rectangle({cells.low, glm::min(cells.high, plot_.frame().high)},
                                  {.fill = shade(1.0 * level / shade_count)});
        }
        draw_colour_bar(low, high);
    }

    void draw_areas() {
        if (site_.areas.ids.empty()) return;
        for (std::size_t area = 0; area < site_.areas.ids.size(); ++area) {
            const Box3& box = site_.areas.boxes[area];
            if (height_m_ < box.low.z || height_m_ > box.high.z || !from_above(box).overlaps(plot_.shown())) continue;
            Box2 outline;
            for (const Vec3& corner : {box.low, box.high})
                outline.add(plot_.to_figure(glm::clamp(Vec2(corner), plot_.shown().low, plot_.shown().high)));
            if (std::min(outline.size().x, outline.size().y) < smallest_outline) continue;
            figure_.rectangle(outline, area_paint);
            const Lettering lettering{.color = inks::blue, .size = 11, .halo = colors::white};
            const std::string& id = site_.areas.ids[area];
            if (outline.size().y > 2 * lettering.size && outline.size().x > 1.1 * label_width(id, lettering.size))
                add_label({outline.low + Vec2(4, lettering.size + 2), id, lettering});
        }
        figure_.rectangle({legend_at_ - Vec2(0, 6), legend_at_ + Vec2(sample_width, 6)}, area_paint);
        caption(sample_width, "area");
    }

    void draw_wind() {
        const Grid grid = sample(arrow_cell);
        const VectorColumns wind = grid.table.vectors(slot::wind_x);
        double fastest = 0;
        for (std::size_t i = 0; i < grid.centres.size(); ++i) fastest = std::max(fastest, glm::length(Vec2(wind[i])));
        if (fastest == 0) return;
        constexpr double longest = 0.75 * arrow_cell;
        for (std::size_t i = 0; i < grid.centres.size(); ++i) {
            const Vec2 half = Vec2(wind[i].x, -wind[i].y) * (longest / 2 / fastest);
            const Box2 room = Box2{grid.centres[i], grid.centres[i]}.grown(glm::length(half));
            if (glm::length(half) > 1.5 && plot_.frame().contains(room.high))
                figure_.arrow(grid.centres[i] - half, grid.centres[i] + half, arrow_ink, 0.9);
        }
        figure_.arrow(legend_at_, legend_at_ + Vec2(longest, 0), arrow_ink, 0.9);
        caption(longest, number_text(fastest, 1) + " m/s");
    }

    /// Walls that reach the height are bold. Floors, roofs and other walls are thin.
    void draw_boundaries() {
        if (site_.boundaries.shapes.empty()) return;
        for (const bool bold : {false, true}) {
            const Color ink = bold ? inks::text : low_wall_ink;
            const double width = bold ? 1.8 : 0.8;
            figure_.line({legend_at_, legend_at_ + Vec2(sample_width, 0)}, ink, width);
            caption(sample_width, bold ? "at this height" : "other boundary");
            for (const Rectangle& shape : site_.boundaries.shapes) {
                const std::array<Vec3, 4> corners = shape.corners();
                const Box3 box = bounds_of(corners);
                if (bold != (box.low.z <= height_m_ && height_m_ <= box.high.z && box.size().z > 0)) continue;
                std::vector<Vec2> outline(corners.begin(), corners.end());
                outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
                for (std::size_t i = 0; i < outline.size(); ++i)
                    clipped_line(outline[i], outline[(i + 1) % outline.size()], ink, width);
            }
        }
    }

    void draw_track(const std::vector<Vec3>& path) {
        if (path.empty()) return;
        const std::vector<Vec2> flat(path.begin(), path.end());
        figure_.line(plot_.to_figure(flat), colors::white, 4);
        figure_.line(plot_.to_figure(flat), track_ink, 2);
        mark(path.front(), track_ink, path.size() > 1 ? "start" : "");
    }

    void mark(const Vec3& point, Color color, const std::string& words) {
        if (!plot_.shown().contains(Vec2(point))) return;
        const Vec2 at = plot_.to_figure(Vec2(point));
        figure_.disc(at, 5, {.fill = color, .stroke = colors::white, .width = 1.5});
        if (words.empty()) return;
        const bool leftward = at.x > plot_.frame().centre().x;
        const Lettering lettering{color, 13, leftward ? Anchor::end : Anchor::start, colors::white};
        add_label({at + Vec2(leftward ? -9 : 9, -9), words, lettering});
    }

    void draw_labels() {
        for (const Figure::Label& label : labels_) figure_.label(label.at, label.words, label.lettering);
    }

private:
    /// The scene's answers at the centres of square cells that cover the frame, row by row.
    struct Grid {
        std::size_t columns = 0;
        std::vector<Vec2> centres;
        Table table;
    };

    [[nodiscard]] Grid sample(double cell) const {
        const Vec2 counts = glm::ceil(plot_.frame().size() / cell);
        Grid grid{.columns = static_cast<std::size_t>(counts.x)};
        std::vector<Pose> poses;
        for (int row = 0; row < counts.y; ++row) {
            for (int column = 0; column < counts.x; ++column) {
                const Vec2 offset = (Vec2(column, row) + 0.5) * cell;
                const Vec2 share = offset / plot_.frame().size();
                grid.centres.push_back(plot_.frame().low + offset);
                poses.push_back(
                    {.position = {plot_.shown().low + Vec2(share.x, 1 - share.y) * plot_.shown().size(), height_m_}});
            }
        }
        environment_.look_up_areas(columns_, poses, grid.table);
        add_wind_speed(grid.table);
        add_received_power(site_.radio, environment_.boundaries(), poses, grid.table);
        return grid;
    }

    /// Without the highest and lowest hundredth, lest the peak at a mast use up the colours.
    static std::pair<double, double> range_of(std::vector<double> values) {
        std::erase_if(values, [](double value) { return !std::isfinite(value); });
        if (values.empty()) return {1, 0};
        std::ranges::sort(values);
        const std::size_t outliers = values.size() / 100;
        const std::pair trimmed{values[outliers], values[values.size() - 1 - outliers]};
        return trimmed.first < trimmed.second ? trimmed : std::pair{values.front(), values.back()};
    }

    void draw_colour_bar(double low, double high) {
        constexpr double step = 3;
        constexpr double length = step * (shade_count + 1);
        for (int level = 0; level <= shade_count; ++level) {
            const Vec2 left = legend_at_ + Vec2(level * step, 0);
            figure_.rectangle({left - Vec2(0, 6), left + Vec2(step, 6)},
                              {.fill = shade(high > low ? 1.0 * level / shade_count : 0.5)});
        }
        figure_.label(legend_at_ + Vec2(0, 21), number_text(low, 1), {inks::text, 11, Anchor::start});
        figure_.label(legend_at_ + Vec2(length, 21), number_text(high, 1), {inks::text, 11, Anchor::end});
        caption(length, shaded_ == slot::dbm_value ? "signal (dBm)" : "wind (m/s)");
    }

    /// Names the sample of `width` just drawn in the legend, and moves on.
    void caption(double width, const std::string& words) {
        const Lettering lettering{.color = inks::text};
        figure_.label(legend_at_ + Vec2(width + 8, 4), words, lettering);
        legend_at_.x += width + label_width(words, lettering.size) + 24;
    }

    /// Moves it down until it covers no other label, or else leaves it out.
    void add_label(Figure::Label label) {
        const auto box_of = [](const Figure::Label& some) {
            const Vec2 size{label_width(some.words, some.lettering.size), some.lettering.size};
            const Vec2 corner = some.at - Vec2(some.lettering.anchor == Anchor::end ? size.x : 0, size.y);
            return Box2{corner, corner + size};
        };
        constexpr int most_moves = 4;
        for (int moves = 0; moves <= most_moves; ++moves, label.at.y += label.lettering.size + 1) {
            const Box2 box = box_of(label);
            if (std::ranges::any_of(labels_, [&](const Figure::Label& other) { return box_of(other).overlaps(box); }))
                continue;
            labels_.push_back(std::move(label));
            return;
        }
    }

    void clipped_line(Vec2 from, Vec2 to, Color color, double width) {
        double enter = 0;
        double leave = 1;
        for (int axis = 0; axis < 2; ++axis) {
            const double step = to[axis] - from[axis];
            const double to_low = plot_.shown().low[axis] - from[axis];
            const double to_high = plot_.shown().high[axis] - from[axis];
            if (step == 0 && (to_low > 0 || to_high < 0)) return;
            if (step == 0) continue;
            enter = std::max(enter, std::min(to_low / step, to_high / step));
            leave = std::min(leave, std::max(to_low / step, to_high / step));
        }
        if (enter < leave && from != to)
            figure_.line({plot_.to_figure(glm::mix(from, to, enter)), plot_.to_figure(glm::mix(from, to, leave))},
                         color, width);
    }

    Figure& figure_;
    const Environment& environment_;
    const Site& site_;
    Columns columns_;
    Slot shaded_;
    double height_m_;
    Plot plot_;
    Vec2 legend_at_;
    std::vector<Figure::Label> labels_; ///< Drawn last, over everything.
};

} // namespace

void draw_plan(Figure& figure, const Box2& area, const Environment& environment, const Findings& findings) {
    const std::vector<Vec3> path = findings.track.value().path();
    const Summary& summary = findings.summary.value();
    Plan plan(figure, area, environment, path);
    plan.draw_shading();
    plan.draw_areas();
    plan.draw_wind();
    plan.draw_boundaries();
    plan.draw_track(path);
    for (const Transmitter& transmitter : environment.site().radio.transmitters)
        plan.mark(transmitter.position, inks::blue, transmitter.name);
    if (summary.closest)
        plan.mark(summary.closest->position, inks::text,
                  "closest: " + number_text(summary.closest->distance_m, 2) + " m");
    for (const Summary::Encounter& crossing : summary.crossings)
        plan.mark(crossing.position, inks::red, &crossing == summary.crossings.data() ? "first crossing" : "");
    for (const Gate& gate : findings.gates)
        if (const std::optional<Offence>& offence = gate.first_offence())
            plan.mark(offence->pose.position, inks::red, gate.condition().text);
    plan.draw_labels();
}

} // namespace diorama::envsim
