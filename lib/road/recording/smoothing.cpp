#include "road/recording/smoothing.hpp"

#include "base/maths.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace diorama::road {
namespace {

/// Whittaker's smoother on uneven steps (Eilers, 2003): the least integral of (f - value)^2 + length^4 f''^2.
/// It solves for the change to the values, which keeps its precision far from the origin.
template <class Value>
std::vector<Value> changes_on_open_line(const std::vector<Value>& values, const std::vector<double>& steps,
                                        const std::vector<double>& lengths) {
    const std::size_t count = values.size();
    std::vector<std::array<double, 3>> bands(count); // the diagonal and the two to its right
    std::vector<Value> changes(count, Value(0));
    for (std::size_t i = 0; i + 1 < count; ++i) {
        bands[i][0] += steps[i] / 2;
        bands[i + 1][0] += steps[i] / 2;
        if (i == 0) continue;
        const std::array<double, 3> weights{1 / steps[i - 1], -1 / steps[i - 1] - 1 / steps[i], 1 / steps[i]};
        const double stiffness = maths::square(maths::square(lengths[i])) * 2 / (steps[i - 1] + steps[i]);
        const Value bend = (values[i + 1] - values[i]) / steps[i] - (values[i] - values[i - 1]) / steps[i - 1];
        for (std::size_t k = 0; k < 3; ++k) {
            changes[i - 1 + k] -= stiffness * weights[k] * bend;
            for (std::size_t m = k; m < 3; ++m) bands[i - 1 + k][m - k] += stiffness * weights[k] * weights[m];
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 1; k < 3 && i + k < count; ++k) {
            const double factor = bands[i][k] / bands[i][0];
            for (std::size_t m = k; m < 3; ++m) bands[i + k][m - k] -= factor * bands[i][m];
            changes[i + k] -= factor * changes[i];
        }
    }
    for (std::size_t i = count; i-- > 0;) {
        for (std::size_t k = 1; k < 3 && i + k < count; ++k) changes[i] -= bands[i][k] * changes[i + k];
        changes[i] /= bands[i][0];
    }
    return changes;
}

/// Smooths values that lie along the fixes.
class Smoother {
public:
    /// No length will be over `longest`.
    Smoother(const Fixes& fixes, bool closed, double longest) : count_(fixes.size()) {
        const auto step_from = [&](std::size_t i) {
            // A shorter step would cost the equations all their digits.
            return std::max(glm::distance(fixes[i % count_].position, fixes[(i + 1) % count_].position),
                            longest / 2000);
        };
        // A loop is smoothed as an open line that goes on at both ends, until the ends are no longer felt.
        constexpr double felt_in_lengths = 16;
        for (Vec2 covered{0};
             closed && std::min(covered.x, covered.y) < felt_in_lengths * longest && lead_ < 8 * count_; ++lead_)
            covered += Vec2{step_from(lead_), step_from(8 * count_ - lead_ - 1)};
        for (std::size_t i = 0; i < count_ + 2 * lead_; ++i) steps_.push_back(step_from(fix_at(i)));
    }

    template <class Value>
    [[nodiscard]] std::vector<Value> operator()(std::vector<Value> values, const std::vector<double>& lengths) const {
        const std::vector<Value> changes = changes_on_open_line(padded(values), steps_, padded(lengths));
        for (std::size_t i = 0; i < count_; ++i) values[i] += changes[lead_ + i];
        return values;
    }

    template <class Value>
    [[nodiscard]] std::vector<Value> operator()(std::vector<Value> values, double length) const {
        return (*this)(std::move(values), std::vector(count_, length));
    }

    /// Shortens the lengths round a short one, which would else be a hinge at which the line does all its bending.
    /// They stay as short for about their own length, and then grow slowly.
    void taper(std::vector<double>& lengths) const {
        constexpr double slope = 0.15;
        const std::vector<double> own = lengths;
        for (const bool forward : {true, false}) {
            Vec2 shortest{std::numeric_limits<double>::infinity(), 0}; // a length behind, and the way from there
            const auto limit = [&] { return shortest.x + slope * std::max(0.0, shortest.y - shortest.x); };
            for (std::size_t step = 0; step < steps_.size(); ++step) {
                const std::size_t i = forward ? step : steps_.size() - 1 - step;
                if (step > 0) shortest.y += steps_[forward ? i - 1 : i];
                if (own[fix_at(i)] <= limit()) shortest = {own[fix_at(i)], 0};
                lengths[fix_at(i)] = std::min(lengths[fix_at(i)], limit());
            }
        }
    }

private:
    [[nodiscard]] std::size_t fix_at(std::size_t i) const { return lead_ == 0 ? i : (i + 8 * count_ - lead_) % count_; }

    template <class Value>
    [[nodiscard]] std::vector<Value> padded(const std::vector<Value>& values) const {
        std::vector<Value> result(steps_.size());
        for (std::size_t i = 0; i < result.size(); ++i) result[i] = values[fix_at(i)];
        return result;
    }

    std::size_t count_;
    std::size_t lead_ = 0;
    std::vector<double> steps_;
};

std::vector<double> heights_of(const Fixes& fixes) {
    std::vector<double> heights(fixes.size());
    std::ranges::transform(fixes, heights.begin(), &Fix::height);
    return heights;
}

void drop_height_spikes(Fixes& fixes) {
    constexpr double spike_m = 15;
    constexpr std::size_t reach = 3;
    const std::vector<double> heights = heights_of(fixes);
    for (std::size_t i = 0; i < fixes.size() && fixes.size() > 2 * reach; ++i) {
        const std::size_t first = std::clamp(i, reach, fixes.size() - reach - 1) - reach;
        std::array<double, 2 * reach + 1> window{};
        std::copy_n(&heights[first], window.size(), window.begin());
        std::nth_element(window.begin(), window.begin() + reach, window.end());
        const double span = glm::distance(fixes[first].position, fixes[first + 2 * reach].position);
        if (std::abs(heights[i] - window[reach]) > spike_m + span / 4) fixes[i].height = window[reach];
    }
}

} // namespace

// White noise of power P leaves a curvature of about sqrt(0.1 P / length^5), and a slope of sqrt(0.09 P / length^3).
double plan_smoothing_for(const FixNoise& noise) {
    constexpr double unnoticed_curvature = 1.0 / 3000;
    return noise.power() > 0 ? maths::pow(0.1 * noise.power() / maths::square(unnoticed_curvature), 1.0 / 5) : 0;
}

double height_smoothing_for(const FixNoise& noise) {
    constexpr double unnoticed_grade = 0.01;
    constexpr double exact_m = 0.01;
    constexpr double shortest_m = 12; // no road has a shorter crest or dip
    if (noise.deviation < exact_m) return 0;
    return std::max(shortest_m, maths::pow(0.09 * noise.power() / maths::square(unnoticed_grade), 1.0 / 3));
}

// This leaves a slope of about sqrt(drift / (4 length)). More smoothing gains ever less, and costs real hills.
double height_smoothing_for_drift(double drift) {
    constexpr double tolerable_grade = 0.015;
    constexpr double longest_m = 60;
    return std::min(drift / (4 * maths::square(tolerable_grade)), longest_m);
}

void smooth_plan(Fixes& fixes, bool closed, double length, double deviation) {
    if (length <= 0 || fixes.size() < 3) return;
    const Smoother smoother(fixes, closed, length);
    const std::vector<Vec2> points = positions_of(fixes);
    std::vector<double> lengths(fixes.size(), length);
    std::vector<double> wanted = lengths; // before the taper
    std::vector<Vec2> line = smoother(points, lengths);

    constexpr int most_rounds = 8;
    constexpr double explained_in_deviations = 1.8;
    constexpr double relaxation = 0.75;
    for (int round = 0; round < most_rounds && deviation > 0; ++round) {
        // Noise misses on both sides and cancels out. A cut corner misses on one.
        std::vector<Vec2> misses(points.size());
        std::ranges::transform(points, line, misses.begin(), std::minus());
        const std::vector<Vec2> bias = smoother(std::move(misses), length / 3);
        bool fits = true;
        for (std::size_t i = 0; i < bias.size(); ++i) {
            if (glm::length(bias[i]) <= explained_in_deviations * deviation) continue;
            wanted[i] = relaxation * lengths[i];
            fits = false;
        }
        if (fits) break;
        lengths = wanted;
        smoother.taper(lengths);
        line = smoother(points, lengths);
    }
    for (std::size_t i = 0; i < fixes.size(); ++i) fixes[i].position = line[i];
}

void smooth_heights(Fixes& fixes, bool closed, double length) {
    if (length <= 0 || fixes.size() < 3) return;
    const std::vector<double> heights = Smoother(fixes, closed, length)(heights_of(fixes), length);
    for (std::size_t i = 0; i < fixes.size(); ++i) fixes[i].height = heights[i];
}

void ease_height_steps(Fixes& fixes, double deviation) {
    constexpr double steepest_road = 0.35;
    constexpr double steepest_at_a_stop = 0.08;
    constexpr double easing_m = 150;
    if (fixes.size() < 3) return;
    drop_height_spikes(fixes);
    // Without times, a receiver that writes densely writes at a steady rate.
    const bool has_times = fixes.back().time > fixes.front().time;
    const bool knows_speed = has_times || median_step(fixes) < 10;
    std::vector<double> runs(fixes.size());
    std::vector<double> speeds(fixes.size());
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        runs[i] = glm::distance(fixes[i - 1].position, fixes[i].position);
        const double interval = has_times ? fixes[i].time - fixes[i - 1].time : fixes[i].row - fixes[i - 1].row;
        speeds[i] = interval > 0 ? runs[i] / interval : std::numeric_limits<double>::infinity();
    }
    const double crawl = knows_speed ? quantile(speeds, 0.6) / 4 : 0;

    std::vector<double> leaps(fixes.size()); // summed up to each fix
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        const double rise = fixes[i].height - fixes[i - 1].height;
        const double possible =
            speeds[i] < crawl ? steepest_at_a_stop * runs[i] : steepest_road * runs[i] + 4 * deviation;
        leaps[i] = leaps[i - 1] + (std::abs(rise) > possible ? rise : 0);
    }
    const std::vector<double> eased = Smoother(fixes, false, easing_m)(leaps, easing_m);
    for (std::size_t i = 0; i < fixes.size(); ++i) fixes[i].height += eased[i] - leaps[i];
}

} // namespace diorama::road
