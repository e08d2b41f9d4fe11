#include "plant/picture/cover.hpp"

#include "geometry/box.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// Along the longer side. A chink narrower than the samples' spacing may lose the leaf that shows through it.
constexpr double samples_across = 1600;

/// From the leftmost to the rightmost x of the polygon at the height `y`.
Box2 cross_section(std::span<const Vec2> corners, double y) {
    Box2 section;
    Vec2 from = corners.back();
    for (const Vec2& to : corners) {
        if ((from.y <= y) != (to.y <= y)) section.add(glm::mix(from, to, (y - from.y) / (to.y - from.y)));
        from = to;
    }
    return section;
}

} // namespace

Cover::Cover(const Vec2& size)
    : samples_per_px_(samples_across / std::max(size.x, size.y)), size_(glm::ceil(size * samples_per_px_)),
      is_covered_(static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y)) {}

bool Cover::add(std::span<const Vec2> corners) {
    const auto next_sample = [&](double px, int count) {
        return static_cast<int>(std::clamp(std::ceil(px * samples_per_px_), 0.0, static_cast<double>(count)));
    };
    const Box2 bounds = bounds_of(corners);
    bool is_sampled = false;
    bool shows = false;
    for (int row = next_sample(bounds.low.y, size_.y); row < next_sample(bounds.high.y, size_.y); ++row) {
        const Box2 section = cross_section(corners, row / samples_per_px_);
        if (section.empty()) continue;
        const auto start = is_covered_.begin() + std::ptrdiff_t{row} * size_.x;
        const std::span samples(start + next_sample(section.low.x, size_.x),
                                start + next_sample(section.high.x, size_.x));
        is_sampled = is_sampled || !samples.empty();
        shows = shows || std::ranges::find(samples, 0) != samples.end();
        std::ranges::fill(samples, 1);
    }
    return shows || !is_sampled;
}

} // namespace diorama::plant
