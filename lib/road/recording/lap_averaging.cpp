#include "road/recording/lap_averaging.hpp"

#include "base/maths.hpp"
#include "geometry/polyline.hpp"
#include "geometry/spline.hpp"
#include "road/recording/even_path.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

/// Between two normally distributed values.
constexpr double median_gap_in_deviations = 0.954;

/// The lap as a smooth loop, against which all passes are measured. The gap between its ends is spread along it.
std::vector<Vec2> guide_for(const Fixes& line, const Lap& lap, double spacing) {
    const std::vector<double> along = distances_along(positions_of(line), false);
    std::vector<Vec3> points;
    for (const Fix& fix : line) points.emplace_back(fix.position, 0);
    const std::vector<Cubic> curve = spline_through(points, false, SplineKind::centripetal);
    const auto point_at = [&](double distance) {
        const auto after = static_cast<std::size_t>(std::ranges::upper_bound(along, distance) - along.begin());
        const std::size_t i = std::min(after, curve.size()) - 1;
        return Vec2(curve[i].at((distance - along[i]) / (along[i + 1] - along[i])));
    };
    const Vec2 gap = point_at(lap.end) - point_at(lap.begin);
    std::vector<Vec2> guide(static_cast<std::size_t>((lap.end - lap.begin) / spacing) + 3);
    for (std::size_t i = 0; i < guide.size(); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(guide.size());
        guide[i] = point_at(glm::mix(lap.begin, lap.end, share)) - share * gap;
    }
    return resample(guide, true, spacing);
}

/// A fix as seen from the guide.
struct ProjectedFix {
    double along = 0; ///< In the guide's points; it goes on counting in the next lap.
    double left = 0;
    double height = 0;
    std::uint32_t row = 0;
};

using Pass = std::vector<ProjectedFix>;

/// The runs of fixes that follow the guide.
std::vector<Pass> passes_along(const EvenPath& guide, double spacing, const Fixes& fixes, const Fixes& line) {
    const double tolerance = pass_tolerance(line);
    const std::vector<Vec2> headings = headings_of(positions_of(line), false);
    const auto lap_steps = static_cast<double>(guide.size());
    std::vector<Pass> passes;
    std::size_t last_seen = 0;
    for (std::size_t i = 0; i < fixes.size(); ++i) {
        const auto nearest = guide.nearest_pass(line[i].position, tolerance, headings[i]);
        if (!nearest) continue;
        const Vec2 ahead = guide.heading(*nearest);
        const Vec2 offset = fixes[i].position - guide[*nearest];
        ProjectedFix projected{static_cast<double>(*nearest) + glm::dot(offset, ahead) / spacing, cross(ahead, offset),
                               fixes[i].height, fixes[i].row};
        const double travelled = glm::distance(line[last_seen].position, line[i].position);
        const double before = passes.empty() ? 0 : passes.back().back().along;
        const double advance = std::remainder(projected.along - before, lap_steps);
        if (passes.empty() || i > last_seen + 3 || std::abs(advance) * spacing > 2 * travelled + tolerance) {
            passes.push_back({projected});
        } else if (advance > 0) {
            projected.along = before + advance;
            passes.back().push_back(projected);
        }
        last_seen = i;
    }
    // A short one is a road that merely touches the lap.
    std::erase_if(passes,
                  [&](const Pass& pass) { return (pass.back().along - pass.front().along) * spacing < 2 * tolerance; });
    return passes;
}

/// What one pass says about one point of the guide.
struct PassSample {
    double left = 0;
    double height = 0;
    double rise = 0; ///< To the next point.
    double weight = 0;
    std::uint32_t row = 0;
};

/// A pass fades in and out over `fade` points, so that its ends leave no step in the mean.
void add_samples(const Pass& pass, double fade, std::vector<std::vector<PassSample>>& samples) {
    std::size_t next = 1;
    const auto pass_at = [&](double along) {
        while (next + 1 < pass.size() && pass[next].along < along) ++next;
        const ProjectedFix& from = pass[next - 1];
        const ProjectedFix& to = pass[next];
        const double share = (along - from.along) / (to.along - from.along);
        return ProjectedFix{along, glm::mix(from.left, to.left, share), glm::mix(from.height, to.height, share),
                            share < 0.5 ? from.row : to.row};
    };
    const auto count = std::ssize(samples);
    auto point = static_cast<std::ptrdiff_t>(std::ceil(pass.front().along));
    for (ProjectedFix here = pass_at(static_cast<double>(point)); here.along + 1 <= pass.back().along; ++point) {
        const ProjectedFix ahead = pass_at(here.along + 1);
        const double inside = 0.5 + std::min(here.along - pass.front().along, pass.back().along - ahead.along);
        samples[static_cast<std::size_t>((point % count + count) % count)].push_back(
            {here.left, here.height, ahead.height - here.height, std::min(1.0, inside / fade), here.row});
        here = ahead;
    }
}

/// The median offset; of two, the one nearer to the guide.
double middle_of(const std::vector<PassSample>& samples) {
    std::vector<double> offsets;
    if (samples.size() % 2 == 0) offsets.push_back(0);
    for (const PassSample& sample : samples) offsets.push_back(sample.left);
    return median(std::move(offsets));
}

double spread_of(const std::vector<std::vector<PassSample>>& samples) {
    std::vector<double> gaps;
    for (const std::vector<PassSample>& here : samples)
        for (std::size_t i = 1; i < here.size(); ++i) gaps.push_back(std::abs(here[i].left - here[i - 1].left));
    return median(std::move(gaps)) / median_gap_in_deviations;
}

/// Hills are the same in every pass, so what two passes differ by is error.
double drift_of(const std::vector<std::vector<PassSample>>& samples, double spacing) {
    constexpr double stretch_m = 40;
    const auto lag = static_cast<std::size_t>(std::ceil(stretch_m / spacing));
    std::vector<double> gaps;
    for (std::size_t i = 0; i + lag < samples.size(); ++i) {
        const auto rise = [&](std::size_t pass) { return samples[i + lag][pass].height - samples[i][pass].height; };
        for (std::size_t pass = 1; pass < samples[i].size() && samples[i].size() == samples[i + lag].size(); ++pass)
            gaps.push_back(std::abs(rise(pass) - rise(pass - 1)));
    }
    return maths::square(median(std::move(gaps)) / median_gap_in_deviations) / (static_cast<double>(lag) * spacing);
}

PassSample mean_of(const std::vector<PassSample>& samples, double astray) {
    const double middle = middle_of(samples);
    PassSample sum{.row = samples.front().row};
    for (const PassSample& sample : samples) {
        const double weight = sample.weight / (1 + maths::square(maths::square(2 * (sample.left - middle) / astray)));
        sum = {sum.left + weight * sample.left, sum.height + weight * sample.height, sum.rise + weight * sample.rise,
               sum.weight + weight, sum.row};
    }
    return {sum.left / sum.weight, sum.height / sum.weight, sum.rise / sum.weight, sum.weight, sum.row};
}

/// A receiver's height drifts from lap to lap, so it is the slopes that are averaged, and then summed up.
void set_heights(Fixes& loop, const std::vector<PassSample>& means) {
    double whole_rise = 0;
    for (const PassSample& mean : means) whole_rise += mean.rise;
    double height = 0;
    std::vector<double> offsets;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        loop[i].height = height;
        if (means[i].weight > 0) offsets.push_back(means[i].height - height);
        height += means[i].rise - whole_rise / static_cast<double>(loop.size());
    }
    const double offset = median(std::move(offsets));
    for (Fix& fix : loop) fix.height += offset;
}

} // namespace

MeanLap average_laps(const Fixes& fixes, const Fixes& line, const Lap& lap) {
    const double tolerance = pass_tolerance(line);
    const EvenPath guide(guide_for(line, lap, std::clamp(median_step(fixes) / 2, tolerance / 16, tolerance / 4)), true);
    const double spacing = glm::distance(guide[0], guide[1]);

    std::vector<std::vector<PassSample>> samples(guide.size());
    for (const Pass& pass : passes_along(guide, spacing, fixes, line))
        add_samples(pass, 3 * tolerance / spacing, samples);
    MeanLap result{.spread = spread_of(samples), .drift = drift_of(samples, spacing)};
    // Passes with few fixes each cut a corner in their own way, and none of them is astray for that.
    const double astray = 2 + 3 * result.spread + measured_step(fixes) / 3;
    std::vector<PassSample> means;
    for (std::size_t i = 0; i < guide.size(); ++i) {
        const std::uint32_t row_before = i > 0 ? means.back().row : fixes.back().row;
        means.push_back(samples[i].empty() ? PassSample{.row = row_before} : mean_of(samples[i], astray));
        result.fixes.push_back(
            {.position = guide[i] + means[i].left * perpendicular(guide.heading(i)), .row = means[i].row});
        result.passes += static_cast<double>(samples[i].size()) / static_cast<double>(guide.size());
    }
    set_heights(result.fixes, means);
    std::ranges::rotate(result.fixes, std::ranges::min_element(result.fixes, {}, &Fix::row));
    return result;
}

void close_heights(Fixes& loop) {
    constexpr double likely_grade = 0.04; // across the gap, where the rise may be real
    const std::vector<double> along = distances_along(positions_of(loop), false);
    const double real = likely_grade * glm::distance(loop.front().position, loop.back().position);
    const double miss = loop.back().height - loop.front().height;
    const double drift = miss - std::clamp(miss, -real, real);
    for (std::size_t i = 0; i < loop.size(); ++i) loop[i].height -= drift * (along[i] / along.back() - 0.5);
}

} // namespace diorama::road
