#include "envsim/output/preview.hpp"

#include "draw/plot.hpp"
#include "envsim/output/plan.hpp"

#include <map>

namespace diorama::envsim {
namespace {

constexpr int figure_width = 1320;
constexpr int figure_height = 800;
constexpr double plan_width = 800;

/// Later times than this are a calendar's, and too long for an axis.
constexpr double calendar_time_s = 1e5;

std::string title_of(const Column& column) {
    static const std::map<Slot, std::string> units{{slot::x, "m"},
                                                   {slot::y, "m"},
                                                   {slot::z, "m"},
                                                   {slot::boundary_distance, "m"},
                                                   {slot::clearance, "m"},
                                                   {slot::wind_speed, "m/s"},
                                                   {slot::airspeed, "m/s"},
                                                   {slot::dbm_value, "dBm"},
                                                   {slot::temperature, "deg C"}};
    const auto unit = units.find(column.slot);
    return unit == units.end() ? column.name : column.name + " (" + unit->second + ")";
}

/// The series as polylines, broken at empty cells. A sample that stands for several poses is a vertical stroke.
std::vector<std::vector<Vec2>> curves_of(const Track::Series& series, std::span<const double> times, double zero_s) {
    std::vector<std::vector<Vec2>> curves(1);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const auto [low, high] = series.spans[i];
        if (!std::isfinite(high - low)) {
            if (!curves.back().empty()) curves.emplace_back();
            continue;
        }
        // A clearance is that of the whole leg before its pose.
        if (series.column.slot == slot::clearance && i > 0) curves.back().emplace_back(times[i - 1] - zero_s, low);
        curves.back().emplace_back(times[i] - zero_s, low);
        if (high > low) curves.back().emplace_back(times[i] - zero_s, high);
    }
    return curves;
}

void draw_plot(Figure& figure, const Box2& area, const Findings& findings, const Track& track,
               const Track::Series& series, bool with_time_label) {
    const auto [earliest_s, latest_s] = std::ranges::minmax(track.times());
    const double zero_s = std::abs(earliest_s) > calendar_time_s ? earliest_s : 0;
    const std::vector<std::vector<Vec2>> curves = curves_of(series, track.times(), zero_s);
    Box2 data;
    for (const std::vector<Vec2>& curve : curves) data.add(bounds_of(curve));
    const auto is_on_series = [&](const GateResult& gate) { return gate.test.column().slot == series.column.slot; };
    for (const GateResult& gate : findings.gates) {
        if (!is_on_series(gate)) continue;
        data.add({earliest_s - zero_s, gate.test.limit()});
        for (const Stretch& stretch : gate.earliest)
            if (std::isfinite(stretch.worst.value)) data.add({earliest_s - zero_s, stretch.worst.value});
    }
    if (data.empty()) data.add({earliest_s - zero_s, 0});
    data.low.x = earliest_s - zero_s;
    data.high.x = latest_s - zero_s;

    std::string time_label = findings.has_times ? "t (s)" : "row";
    if (zero_s != 0) time_label += ", from " + number_text(zero_s, 3);
    const Plot plot(figure, area, data,
                    {.title = title_of(series.column), .x_label = with_time_label ? time_label : ""});
    for (const std::vector<Vec2>& curve : curves) {
        if (curve.size() == 1) figure.disc(plot.to_figure(curve.front()), 2, {.fill = inks::blue});
        if (curve.size() > 1) figure.line(plot.to_figure(curve), inks::blue, 1.3);
    }
    for (const GateResult& gate : findings.gates) {
        if (!is_on_series(gate)) continue;
        const double y = plot.to_figure(Vec2{0, gate.test.limit()}).y;
        figure.line({{plot.frame().low.x, y}, {plot.frame().high.x, y}}, inks::red, 1, 4);
        for (const Stretch& stretch : gate.earliest) {
            const double value = std::isfinite(stretch.worst.value) ? stretch.worst.value : gate.test.limit();
            figure.disc(plot.to_figure(Vec2{stretch.worst.seconds - zero_s, value}), 4, {.fill = inks::red});
        }
    }
}

} // namespace

Figure draw_preview(const Environment& environment, const Findings& findings) {
    Figure figure(figure_width, figure_height);
    draw_plan(figure, {{0, 0}, {plan_width, figure_height}}, environment, findings);

    const Track& track = findings.track.value();
    constexpr double shared_margin = 16; // only the lowest plot has a label under its axis
    const double height =
        (figure_height - shared_margin) / static_cast<double>(std::max<std::size_t>(track.series().size(), 3));
    double top = 0;
    for (const Track::Series& series : track.series()) {
        const Box2 area{{plan_width, top}, {figure_width, top + height + shared_margin}};
        draw_plot(figure, area, findings, track, series, &series == &track.series().back());
        top += height;
    }
    return figure;
}

} // namespace diorama::envsim
