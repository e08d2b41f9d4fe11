#include "road/recording/recording.hpp"

#include "base/maths.hpp"
#include "geometry/loop.hpp"
#include "geometry/polyline.hpp"
#include "road/line/heights.hpp"
#include "road/line/tight_bends.hpp"
#include "road/recording/faults.hpp"
#include "road/recording/judgement.hpp"
#include "road/recording/lap_averaging.hpp"
#include "road/recording/smoothing.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

/// Nearer than this, two points are one.
constexpr double same_place = 1e-3;

/// A receiver writes a height of 0 until it knows one. That is no height if all the others are far from the sea's.
std::vector<CourseRow> without_unknown_heights(std::vector<CourseRow> rows) {
    constexpr double near_the_sea_m = 15;
    const auto is_low = [](const CourseRow& row) {
        return row.height && row.height != 0.0 && std::abs(*row.height) < near_the_sea_m;
    };
    if (std::ranges::any_of(rows, is_low)) return rows;
    for (CourseRow& row : rows)
        if (row.height == 0.0) row.height.reset();
    return rows;
}

Fixes fixes_of(const CourseInput& input) {
    const std::vector<CourseRow> rows = input.is_track ? without_unknown_heights(input.course.rows) : input.course.rows;
    const std::vector<double> heights = resolve_heights(rows, false, {}).values;
    Fixes fixes(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!(std::max({std::abs(rows[i].position.x), std::abs(rows[i].position.y), std::abs(heights[i])}) <
              largest_coordinate))
            throw Error(input.place_of(i), "the point is beyond 1e10");
        fixes[i] = {rows[i].position, heights[i], input.times.empty() ? 0 : input.times[i],
                    static_cast<std::uint32_t>(i)};
    }
    return spaced_out(fixes, same_place);
}

Fixes without_faults(Fixes fixes, RecordingNotes& notes) {
    const std::size_t distinct = fixes.size();
    fixes = spaced_out(without_wild_fixes(fixes), same_place);
    notes.wild_fixes = distinct - fixes.size();
    if (never_moves(fixes)) throw Error("the recording does not move: its fixes only scatter round one point");

    constexpr double finest_m = 0.5;
    const double deviation = plan_noise(fixes).deviation;
    fixes = merged_within(fixes, std::min(std::max(finest_m, 3 * deviation), extent_of(fixes) / 50));
    Fixes moving = spaced_out(without_standstills(fixes, deviation), same_place);
    for (std::size_t i = 0, kept = 0; i + 1 < fixes.size(); ++i) {
        if (kept < moving.size() && moving[kept].row == fixes[i].row)
            ++kept;
        else
            notes.standstill_fixes += fixes[i + 1].row - fixes[i].row;
    }
    return moving;
}

/// The fixes whose smoothed places on `line` lie in the lap.
Fixes fixes_in(const Lap& lap, const Fixes& fixes, const Fixes& line) {
    const std::vector<double> along = distances_along(positions_of(line), false);
    const auto first =
        static_cast<std::size_t>(std::ranges::upper_bound(along, lap.begin - same_place) - along.begin());
    auto end = static_cast<std::size_t>(std::ranges::lower_bound(along, lap.end + same_place) - along.begin());
    // Smoothing blunts the point at which a trip turns back.
    const auto goes_on = [&] {
        return glm::dot(fixes[end].position - fixes[end - 1].position,
                        fixes[end - 1].position - fixes[end - 2].position) > 0;
    };
    while (lap.kind == Lap::Kind::one_way && end >= 2 && end < fixes.size() &&
           along[end] < lap.end + pass_tolerance(line) && goes_on())
        ++end;
    Fixes inside(fixes.data() + first, fixes.data() + std::max(first, end));
    if (lap.kind == Lap::Kind::one_way) return inside;
    // The last few may lie beyond the first.
    const auto overruns = [&] {
        const Vec2 back = inside.front().position - inside.back().position;
        return glm::length(back) < pass_tolerance(line) &&
               glm::dot(back, inside.back().position - inside[inside.size() - 2].position) <= 0;
    };
    for (std::size_t dropped = 0; dropped < fewest_fixes && inside.size() > fewest_fixes / 2 && overruns(); ++dropped)
        inside.pop_back();
    return inside;
}

/// No vehicle turns on the spot. A kink is left where the lap was joined, or where a stop was cut out.
Fixes without_kinks(const Fixes& fixes, bool closed) {
    constexpr double tightest_m = 3.5;
    constexpr double flattened = 1000; // so that only the plan decides what is tight
    Centerline line{.closed = closed};
    for (const Fix& fix : fixes)
        line.stations.push_back({.position = {fix.position, fix.height / flattened}, .row = fix.row});
    line.measure();
    if (!open_tight_bends(line, std::min(tightest_m, extent_of(fixes) / 100))) return fixes;
    Fixes opened;
    for (const Station& station : line.stations)
        opened.push_back({.position = station.position, .height = flattened * station.position.z, .row = station.row});
    return spaced_out(opened, same_place);
}

/// A smooth line needs few points on a straight. Their spacing changes gradually, as the spline through them wants.
Fixes sparse(const Fixes& line) {
    constexpr double longest_m = 20;
    constexpr double most_turn = maths::radians(3);
    constexpr double most_change_of_grade = 0.01;
    const auto grade = [&](std::size_t i) {
        return (line[i + 1].height - line[i].height) / glm::distance(line[i].position, line[i + 1].position);
    };
    Fixes kept{line.front()};
    double used = 0; // of what one step may hold
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const double cost =
            std::max({glm::distance(line[i].position, line[i + 1].position) / longest_m,
                      glm::distance(line[i - 1].position, line[i].position) / longest_m,
                      turn_rad(line[i - 1].position, line[i].position, line[i + 1].position) / most_turn,
                      std::abs(grade(i) - grade(i - 1)) / most_change_of_grade});
        used += cost;
        if (used < 1) continue;
        kept.push_back(line[i]);
        used = 0;
    }
    kept.push_back(line.back());
    return kept;
}

void replace_rows(CourseInput& input, const Fixes& fixes) {
    const auto says_height = [](const CourseRow& row) { return row.height || row.delta; };
    const bool has_heights = std::ranges::any_of(input.course.rows, says_height);
    std::vector<HalfWidths> widths;
    input.course.rows.clear();
    for (const Fix& fix : fixes) {
        input.course.rows.push_back({fix.position, has_heights ? std::optional(fix.height) : std::nullopt});
        input.file_rows.push_back(fix.row);
        if (!input.widths.empty()) widths.push_back(input.widths[fix.row]);
    }
    input.widths = std::move(widths);
    input.times.clear();
}

/// Smoothing over more than its bends are long shrinks a course.
void smooth_plan_evenly(Fixes& fixes, bool closed, double length) {
    constexpr double least_kept = 2.0 / 3;
    const double before = path_length(positions_of(fixes), closed);
    const double extent = extent_of(fixes);
    smooth_plan(fixes, closed, length);
    if (path_length(positions_of(fixes), closed) < least_kept * before && extent_of(fixes) < least_kept * extent)
        throw Error("--smooth: that much would shrink the course by over a third",
                    "use less than the radius of its bends");
}

/// Smoothing goes along the plan, in which such a stretch is one point.
void refuse_vertical_stretches(const CourseInput& input) {
    const std::vector<CourseRow>& rows = input.course.rows;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (glm::distance(rows[i - 1].position, rows[i].position) < same_place && rows[i - 1].height &&
            rows[i].height && rows[i - 1].height != rows[i].height)
            throw Error(input.place_of(i), "--smooth cannot follow a vertical stretch", "leave one of them out");
    }
}

/// For points that are no recording: only what the user asks for, or the heights if they are noisy.
std::optional<CleanRecording> smooth_drawn_line(CourseInput input, Fixes fixes, std::optional<double> length,
                                                std::optional<bool> closed) {
    if (length == 0.0 || (!length && !has_noisy_heights(input, fixes))) return std::nullopt;
    if (!input.origin) refuse_vertical_stretches(input);
    const bool is_loop = closed.value_or(looks_closed(positions_of(fixes)));
    if (is_loop && fixes.size() > 3 && glm::distance(fixes.front().position, fixes.back().position) < same_place)
        fixes.pop_back();
    const FixNoise noise = height_noise(fixes);
    const RecordingNotes notes{.fixes = input.course.rows.size(),
                               .laps = is_loop ? 1.0 : 0.0,
                               .length = path_length(positions_of(fixes), is_loop),
                               .height_noise = noise.deviation,
                               .plan_smoothing = length.value_or(0),
                               .height_smoothing = length.value_or(height_smoothing_for(noise))};
    smooth_plan_evenly(fixes, is_loop, notes.plan_smoothing);
    smooth_heights(fixes, is_loop, notes.height_smoothing);
    input.course.closed = is_loop;
    if (std::ranges::all_of(input.course.rows, [](const CourseRow& row) { return row.height.has_value(); }) ||
        !length) {
        replace_rows(input, fixes);
        return CleanRecording{std::move(input), notes};
    }
    // Heights that are typed here and there stay as they are.
    for (std::size_t i = 0, row = 0; row < input.course.rows.size(); ++row) {
        if (i + 1 < fixes.size() && fixes[i + 1].row == row) ++i;
        input.course.rows[row].position = fixes[i].position;
    }
    return CleanRecording{std::move(input), notes};
}

/// The stages that a recording passes.
class Cleaner {
public:
    Cleaner(Fixes fixes, std::size_t rows, std::optional<double> smooth) : smooth_(smooth), fixes_(std::move(fixes)) {
        notes_.fixes = rows;
        const double drift_at_stops = drift_shown_at_stops(fixes_);
        if (smooth != 0.0) fixes_ = without_faults(std::move(fixes_), notes_);
        plan_noise_ = plan_noise(fixes_);
        if (smooth != 0.0) ease_height_steps(fixes_, height_noise(fixes_).deviation);
        height_noise_ = height_noise(fixes_);
        drift_ = std::max(height_noise_.drift(), drift_at_stops);
        notes_.plan_noise = plan_noise_.deviation;
        notes_.height_noise = height_noise_.deviation;
        if (smooth != 0.0) {
            FilledFixes filled = with_gaps_filled(fixes_);
            fixes_ = spaced_out(filled.fixes, same_place);
            notes_.hidden_bend = filled.hidden_bend;
        }
        line_ = fixes_;
        smooth_plan(line_, false, plan_smoothing_for(plan_noise_), plan_noise_.deviation);
        notes_.length = path_length(positions_of(line_), false);
    }

    /// Returns whether the result is a loop.
    bool keep_one_lap() {
        const std::optional<Lap> lap = find_lap(line_);
        if (!lap) return false;
        if (lap->kind == Lap::Kind::repeated) {
            if (is_spiral(line_, *lap)) return false;
            average(*lap);
            return true;
        }
        Fixes inside = fixes_in(*lap, fixes_, line_);
        if (inside.size() < 3) return false;
        fixes_ = std::move(inside);
        notes_.left_out = std::max(0.0, notes_.length - (lap->end - lap->begin));
        if (lap->kind == Lap::Kind::one_way) return false;
        close_heights(fixes_);
        notes_.laps = 1;
        return true;
    }

    CleanRecording finish(CourseInput input, bool closed) && {
        notes_.plan_smoothing = smooth_.value_or(plan_smoothing_for(plan_noise_));
        notes_.height_smoothing =
            smooth_.value_or(std::max(height_smoothing_for(height_noise_), height_smoothing_for_drift(drift_)));
        if (smooth_)
            smooth_plan_evenly(fixes_, closed, *smooth_);
        else
            smooth_plan(fixes_, closed, notes_.plan_smoothing, plan_noise_.deviation);
        fixes_ = spaced_out(fixes_, same_place);
        if (smooth_ != 0.0 && fixes_.size() > 2) fixes_ = without_kinks(fixes_, closed);
        smooth_heights(fixes_, closed, notes_.height_smoothing);
        replace_rows(input, notes_.plan_smoothing > 0 ? sparse(fixes_) : fixes_);
        input.is_track = true;
        return {std::move(input), notes_};
    }

private:
    void average(const Lap& lap) {
        MeanLap mean = average_laps(fixes_, line_, lap);
        fixes_ = std::move(mean.fixes);
        notes_.laps = mean.passes;
        notes_.left_out = std::max(0.0, notes_.length - mean.passes * (lap.end - lap.begin));
        // Laps that lie apart show an error that one lap alone hides. It varies slowly, so only a part of it counts.
        const double averaged = std::sqrt(std::max(1.0, std::floor(mean.passes)));
        plan_noise_.deviation = std::max(plan_noise_.deviation, mean.passes > 1.5 ? mean.spread / 6 : 0) / averaged;
        height_noise_.deviation /= averaged;
        drift_ = std::max(drift_, mean.drift) / maths::square(averaged);
    }

    std::optional<double> smooth_;
    Fixes fixes_;
    Fixes line_; ///< The fixes, smoothed, before any lap is chosen.
    FixNoise plan_noise_;
    FixNoise height_noise_;
    double drift_ = 0; ///< Of the heights.
    RecordingNotes notes_;
};

} // namespace

std::optional<CleanRecording> clean_recording(const CourseInput& input, const RecordingOptions& options,
                                              std::optional<bool> closed) {
    const bool wants_one_lap = options.laps == Laps::one;
    if (!input.origin && !wants_one_lap && options.smooth.value_or(0) == 0) return std::nullopt;
    if (options.smooth == 0.0 && options.laps == Laps::all) return std::nullopt;
    Fixes fixes = fixes_of(input);
    const bool is_recorded =
        fixes.size() >= fewest_fixes && (wants_one_lap || (input.origin && is_recording(input, fixes)));
    if (!is_recorded)
        return smooth_drawn_line(input, std::move(fixes), options.smooth, closed ? closed : input.course.closed);

    Cleaner cleaner(std::move(fixes), input.course.rows.size(), options.smooth);
    const bool seeks_lap = wants_one_lap || (!options.laps && closed.value_or(input.course.closed.value_or(true)));
    const bool is_loop = seeks_lap && cleaner.keep_one_lap();
    CleanRecording result = std::move(cleaner).finish(input, is_loop);
    if (is_loop || (seeks_lap && !input.course.closed)) result.input.course.closed = is_loop;
    return result;
}

} // namespace diorama::road
