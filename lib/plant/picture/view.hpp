#pragma once

#include "base/maths.hpp"
#include "plant/picture/drawing.hpp"

#include <algorithm>

namespace diorama::plant {

/// Twigs and leaves are painted from back to front in this many slices.
inline constexpr int slices = 24;

[[nodiscard]] inline Vec3 as_seen(const Vec3& point, const maths::SinCos& turn) {
    return {point.x * turn.cos + point.y * turn.sin, point.y * turn.cos - point.x * turn.sin, point.z};
}

/// Metres to pixels.
class View {
public:
    View(const Box3& bounds, const DrawingOptions& options)
        : turn_(maths::sin_cos_deg(options.azimuth_deg)), bounds_(bounds), side_(options.size_px) {
        constexpr double least_extent_m = 0.01;
        constexpr double narrowest = 0.3; // leaves room for the scale bar and the legend
        const Vec2 extent = glm::max(Vec2{bounds.size().x, bounds.size().z}, least_extent_m);
        size_ = options.sides_px ? Vec2(*options.sides_px) : Vec2(side_);
        const Vec2 scales = size_ * (1 - 2 * margin_share) / extent;
        scale_ = std::min(scales.x, scales.y);
        if (!options.sides_px)
            size_ = glm::ceil(glm::max(extent * scale_ + 2 * margin_share * side_, narrowest * side_) - 0.5);
    }

    /// The same view, for the points of a tree whose seed lies at `place`.
    [[nodiscard]] View moved(const Vec3& place) const {
        View view = *this;
        view.bounds_ = {bounds_.low - as_seen(place, turn_), bounds_.high - as_seen(place, turn_)};
        return view;
    }

    [[nodiscard]] Vec2 size() const { return size_; }
    [[nodiscard]] double side() const { return side_; }
    [[nodiscard]] double scale() const { return scale_; }
    /// How far the seed lies behind the nearest thing in the picture.
    [[nodiscard]] double depth() const { return -bounds_.low.y; }

    [[nodiscard]] Vec2 operator()(const Vec3& point) const {
        const Vec3 seen = as_seen(point, turn_) - bounds_.centre();
        return size_ / 2.0 + Vec2{seen.x, -seen.z} * scale_;
    }

    /// 0 for the farthest.
    [[nodiscard]] int slice_of(const Vec3& point) const {
        const bool is_flat = bounds_.size().y * scale_ < side_ * margin_share;
        if (is_flat) return slices - 1;
        const double nearness = (bounds_.high.y - as_seen(point, turn_).y) / bounds_.size().y;
        return std::clamp(static_cast<int>(nearness * slices), 0, slices - 1);
    }

    /// The sun stands high, to the left and behind the viewer.
    [[nodiscard]] Vec3 sun() const { return glm::normalize(as_seen({-0.55, -0.4, 0.75}, {-turn_.sin, turn_.cos})); }

private:
    static constexpr double margin_share = 0.04;

    maths::SinCos turn_;
    Box3 bounds_;
    double side_;
    double scale_ = 1;
    Vec2 size_{0};
};

} // namespace diorama::plant
