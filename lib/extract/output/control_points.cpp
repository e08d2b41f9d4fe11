#include "extract/output/course_points.hpp"

namespace diorama::extract {
namespace {

Line pick(const Line& line, const std::vector<std::size_t>& indices) {
    Line picked{.closed = line.closed};
    for (const std::size_t index : indices) {
        picked.points.push_back(line.points[index]);
        picked.widths.push_back(line.widths[index]);
    }
    return picked;
}

/// Whether the chord between two points of a line keeps within `tolerance` of its middle and its edges.
bool is_chord_true(const Line& line, std::size_t from, std::size_t to, double tolerance) {
    const auto with_edge = [&](std::size_t index) {
        index %= line.points.size();
        return Vec3(line.points[index], line.widths[index] / 2);
    };
    for (std::size_t index = from + 1; index < to; ++index)
        if (distance_to_segment(with_edge(index), with_edge(from), with_edge(to)) > tolerance) return false;
    return true;
}

/// Each step as long as it can be. That spaces the points of a bend evenly, which `simplify` does not.
std::vector<std::size_t> longest_strides(const Line& line, double tolerance) {
    const std::size_t end = segment_count(line.points.size(), line.closed);
    std::vector<std::size_t> kept{0};
    while (kept.back() < end) {
        std::size_t to = kept.back() + 1;
        for (std::size_t step = 1; step > 0;) {
            const bool holds = to + step <= end && is_chord_true(line, kept.back(), to + step, tolerance);
            if (holds) to += step;
            step = holds ? 2 * step : step / 2;
        }
        kept.push_back(to);
    }
    if (line.closed) kept.pop_back();
    return kept;
}

/// The point to add between two of a line's, if the cubic between them strays from it.
std::optional<std::size_t> point_to_add(const Line& line, std::size_t from, std::size_t to, const Cubic& cubic,
                                        double tolerance) {
    if (to - from < 2) return {};
    std::pair worst(0.0, 0.0);
    for (const double share : {0.25, 0.5, 0.75}) {
        const Vec2 on_cubic(cubic.at(share));
        double off = std::numeric_limits<double>::infinity();
        for (std::size_t index = from; index < to; ++index)
            off = std::min(
                off, distance_to_segment(on_cubic, line.points[index], line.points[(index + 1) % line.points.size()]));
        worst = std::max(worst, {off, share});
    }
    if (worst.first <= tolerance) return {};
    return std::clamp(from + static_cast<std::size_t>(worst.second * static_cast<double>(to - from)), from + 1, to - 1);
}

/// A spline swings wide on a long straight that follows a bend. Returns whether it did so anywhere.
bool pin_spline(const Line& line, std::vector<std::size_t>& kept, double tolerance) {
    const std::vector<Cubic> cubics = spline_of({.points = pick(line, kept).points, .closed = line.closed});
    const std::size_t count = kept.size();
    for (std::size_t segment = 0; segment < cubics.size(); ++segment) {
        const std::size_t to = segment + 1 < count ? kept[segment + 1] : line.points.size();
        if (const auto added = point_to_add(line, kept[segment], to, cubics[segment], tolerance))
            kept.push_back(*added);
    }
    std::ranges::sort(kept);
    return kept.size() > count;
}

} // namespace

Line control_points(const Line& line) {
    // Finer than this, the points would only record the jitter of pixels.
    constexpr double finest_px = 0.6;
    constexpr double finest_share = 1.0 / 4000;
    const double tolerance = std::max(finest_px, finest_share * extent_of(line.points));
    std::vector<std::size_t> kept = longest_strides(line, tolerance);
    while (pin_spline(line, kept, 1.5 * tolerance)) {
    }
    return pick(line, kept);
}

} // namespace diorama::extract
